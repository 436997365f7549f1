#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rwd {

/// A line of a table in text, as views into it.
struct TextRow {
  char separator = ' ';
  /// Trimmed and unquoted. There is no comment among them, and the last is not empty.
  std::vector<std::string_view> cells;
  std::size_t width = 0;  ///< With the empty cells at the end.
};

enum class Comments : std::uint8_t { Drop, Keep };

/// The first comma, semicolon or tab outside quotes and comments, or else a space.
[[nodiscard]] char find_separator(std::string_view line);

/// A space as the separator stands for any run of blanks. A comment starts with `#` or `//`, at
/// the start of a cell or after a blank.
[[nodiscard]] TextRow split_row(std::string_view line, char separator,
                                Comments comments = Comments::Drop);

}  // namespace rwd
