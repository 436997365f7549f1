#pragma once

// What every form of log is read into. docs/logs.md describes the forms.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "log/forms/words.h"
#include "run/record.h"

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

}  // namespace rwd
