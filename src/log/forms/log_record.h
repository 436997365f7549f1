#pragma once

// What every form of log is read into. docs/logs.md describes the forms.

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "log/forms/words.h"

namespace rwd {

/// The name of what a line holds besides its labelled values.
inline constexpr std::string_view text_field = "text";
/// The name of the lines above a log's header or its first record.
inline constexpr std::string_view title_field = "title";
/// The name of a table's first column if it has none, as where pandas or R has labelled the rows.
inline constexpr std::string_view row_label_field = "(row)";

/// Whether `--ignore-fields` names the field, or the JSON object or array that holds it.
[[nodiscard]] bool is_ignored(const std::vector<std::string>& ignored, std::string_view field);

/// The names and texts that a form has found in one record. Each ends in a NUL.
struct Cells {
  std::string names{};
  std::string texts{};

  void add(std::string_view field, std::string_view value);
  void clear();
};

/// Which of a record's cells holds what. Records with the same names share one.
struct Columns {
  Columns(std::vector<std::string> all_names, bool may_have_tick,
          const std::vector<std::string>& ignored = {});

  std::vector<std::string> names;
  std::optional<std::size_t> tick;
  std::optional<std::size_t> body;
  std::optional<std::size_t> digest;  ///< It is among the values.
  std::vector<std::size_t> values;
  bool has_ignored = false;
};

struct LogValue {
  std::string_view name;
  std::string_view text;
  bool is_digest = false;
};

struct LogRecord {
  std::optional<Tick> tick{};  ///< If it names one itself.
  std::string body{};          ///< Empty if the record is of the whole world.
  std::shared_ptr<const Columns> columns{};
  std::string packed_values{};  ///< Each ends in a NUL. A rollback keeps a thousand ticks of these.
  std::int64_t line = 0;
  std::int64_t position = 0;  ///< Among the log's records.
  std::int64_t leader = 0;    ///< The position of the record that names its tick.

  [[nodiscard]] std::vector<LogValue> values() const;
};

/// Turns cells into records.
class RecordMaker {
 public:
  explicit RecordMaker(std::vector<std::string> ignored = {}) : ignored_(std::move(ignored)) {}

  /// A cell that is named like a tick, and holds none, is a value.
  [[nodiscard]] LogRecord make(const Cells& cells, bool may_have_tick = true);

 private:
  const std::shared_ptr<const Columns>& columns_of(const std::string& names, bool may_have_tick);

  std::vector<std::string> ignored_;
  /// By their names: without a tick, and with one.
  std::array<std::unordered_map<std::string, std::shared_ptr<const Columns>>, 2> known_;
  std::size_t known_bytes_ = 0;
};

struct ByBody {
  using is_transparent = void;
  bool operator()(const LogRecord& a, const LogRecord& b) const { return a.body < b.body; }
  bool operator()(const LogRecord& a, std::string_view b) const { return a.body < b; }
  bool operator()(std::string_view a, const LogRecord& b) const { return a < b.body; }
};

/// The records of one tick. Those of one body are in the order of the log.
using LogTick = std::multiset<LogRecord, ByBody>;

}  // namespace rwd
