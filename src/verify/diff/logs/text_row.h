#pragma once

#include <string_view>
#include <vector>

namespace rwd {

/// A line of a table in text, as views into it.
struct TextRow {
  char separator = ' ';
  /// Trimmed and unquoted. There is no comment among them, and the last is not empty.
  std::vector<std::string_view> cells;
};

/// The first comma, semicolon or tab outside quotes and comments, or else a space.
[[nodiscard]] char find_separator(std::string_view line);

/// A space as the separator stands for any run of blanks. A comment starts with `#` or `//`, at
/// the start of a cell or after a blank.
[[nodiscard]] TextRow split_row(std::string_view line, char separator);

}  // namespace rwd
