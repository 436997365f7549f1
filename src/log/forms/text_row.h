#pragma once

#include <string>
#include <vector>

#include "log/forms/text_lines.h"

namespace rwd {

/// A row of a table in text.
struct TextRow {
  std::string text{};  ///< As written. A quoted cell can take it over several lines.
  std::int64_t line = 0;
  char separator = ' ';              ///< A space stands for any run of blanks.
  std::vector<std::string> cells{};  ///< Trimmed and unquoted.

  /// How many cells there are, up to the last that is not empty.
  [[nodiscard]] std::size_t filled_width() const;

  /// Whether it starts with `#` or `//`. A spreadsheet's error value, such as #N/A, does not count.
  [[nodiscard]] bool looks_like_comment() const;
};

/// Stands for the first comma, semicolon or tab outside quotes, or else a bar, or else a space.
inline constexpr char own_separator = '\0';

/// Splits as RFC 4180 says. Nothing if the text ends within quotes.
[[nodiscard]] std::optional<TextRow> split_row(std::string text, char separator);

/// Passes over lines that hold only separators or a rule of dashes. Nothing after the last row.
[[nodiscard]] Result<std::optional<TextRow>> next_row(TextLines& lines, char separator);

[[nodiscard]] bool is_spreadsheet_error(std::string_view text);

/// Whether the cell is a number such as 1.23E+15, which has fewer digits than it stands for.
[[nodiscard]] bool is_rounded_by_spreadsheet(std::string_view cell);

}  // namespace rwd
