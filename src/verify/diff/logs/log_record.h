#pragma once

// What every form of log is read into. docs/logs.md describes the forms.

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "rwd/core/result.h"

namespace rwd {

/// What the name of a column, a key or a label says of its value.
enum class Role : std::uint8_t { Time, Digest, Body, Value };

/// Letter case and punctuation do not count, so `State Hash` names a digest.
[[nodiscard]] Role role_of(std::string_view name);

/// Which of a line's cells holds what.
struct Columns {
  /// If several names have one role, the most usual wins, or else none.
  explicit Columns(std::vector<std::string> all_names);

  std::vector<std::string> names;
  std::optional<std::size_t> tick;
  std::optional<std::size_t> digest;
  std::optional<std::size_t> body;
  std::vector<std::size_t> values;  ///< All the others that have a name.
  /// The digest is also the one value: its column has a name, but not a digest's.
  bool is_digest_assumed = false;
};

struct LogValue {
  std::string_view name;
  std::string_view text;
};

struct LogRecord {
  Tick tick = 0;
  std::string body{};    ///< Empty if the record is of the whole world.
  std::string digest{};  ///< As written. Empty if it has none.
  std::shared_ptr<const Columns> columns{};
  std::string packed_values{};  ///< Each ends in a NUL. A thousand ticks of these are kept.
  std::int64_t line = 0;
  std::int64_t position = 0;  ///< Among the log's records.

  [[nodiscard]] std::vector<LogValue> values() const;
};

/// `columns` must have a tick. Cells that are missing at the end count as empty.
[[nodiscard]] Result<LogRecord> make_record(std::shared_ptr<const Columns> columns,
                                            std::span<const std::string_view> cells);

/// For the forms in which each record names its own cells.
class NamedCells {
 public:
  void add(std::string_view name, std::string_view text) {
    names_.emplace_back(name);
    texts_.emplace_back(text);
  }
  void clear();

  /// The columns of the cells so far. Records with the same names share them.
  const Columns& columns();
  /// Call `columns` first, and see that there is a tick.
  [[nodiscard]] Result<LogRecord> record() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> texts_;
  std::shared_ptr<const Columns> columns_;
};

struct ByBody {
  using is_transparent = void;
  bool operator()(const LogRecord& a, const LogRecord& b) const { return a.body < b.body; }
  bool operator()(const LogRecord& a, std::string_view b) const { return a.body < b; }
  bool operator()(std::string_view a, const LogRecord& b) const { return a < b.body; }
};

/// The records that count for one tick.
using LogTick = std::multiset<LogRecord, ByBody>;

[[nodiscard]] bool is_same_name(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view without_0x(std::string_view text);
[[nodiscard]] bool is_hex(std::string_view text);
[[nodiscard]] bool has_digit(std::string_view text);

/// How long the value is that `text` starts with, if it is in brackets, as "(1.5, 3)" is. Otherwise
/// 0.
[[nodiscard]] std::size_t bracketed_size(std::string_view text);

/// Fails if a value within a line is so long that its end was not looked for.
Result<> check_word_size(std::string_view value);

/// In quotes, and cut short if it is long.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t most_bytes = 40);

}  // namespace rwd
