#include "verify/diff/logs/text_row.h"

#include <algorithm>
#include <array>

namespace rwd {
namespace {

/// The position of the first character outside double quotes that `matches`, or the size.
template <class Matches>
std::size_t find_unquoted(std::string_view text, Matches matches) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') in_quotes = !in_quotes;
    if (!in_quotes && matches(i)) return i;
  }
  return text.size();
}

bool separates_cells(char letter) { return letter == ',' || letter == ';' || letter == '\t'; }

std::string_view without_blanks(std::string_view text) {
  // Text that was pasted from a page has no-break spaces.
  constexpr std::string_view no_break = "\u00a0";
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    if (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    if (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    if (text.starts_with(no_break)) text.remove_prefix(no_break.size());
    if (text.ends_with(no_break)) text.remove_suffix(no_break.size());
  }
  return text;
}

/// A spreadsheet's error value, such as #N/A, is not a comment: that would hide a bad row.
bool opens_comment(std::string_view text) {
  constexpr std::array errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                              "#NUM!", "#NAME?",  "#NULL!",  "#ERROR!"};
  const auto is_here = [&](std::string_view error) { return text.starts_with(error); };
  return text.starts_with("//") || (text.starts_with('#') && std::ranges::none_of(errors, is_here));
}

std::string_view without_comment(std::string_view line) {
  const auto is_comment = [&](std::size_t i) {
    return (i == 0 || line[i - 1] == ' ' || separates_cells(line[i - 1])) &&
           opens_comment(line.substr(i));
  };
  return line.substr(0, find_unquoted(line, is_comment));
}

std::string_view cell_content(std::string_view cell) {
  cell = without_blanks(cell);
  const bool quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
  return quoted ? without_blanks(cell.substr(1, cell.size() - 2)) : cell;
}

}  // namespace

char find_separator(std::string_view line) {
  line = without_blanks(without_comment(line));
  const std::size_t found =
      find_unquoted(line, [&](std::size_t i) { return separates_cells(line[i]); });
  return found < line.size() ? line[found] : ' ';
}

TextRow split_row(std::string_view line, char separator, Comments comments) {
  TextRow row{separator, {}};
  if (comments == Comments::Drop) line = without_comment(line);
  const bool ends_in_empty_cell = separator != ' ' && line.ends_with(separator);
  while (!line.empty()) {
    const std::size_t end = find_unquoted(line, [&](std::size_t i) {
      return line[i] == separator || (separator == ' ' && line[i] == '\t');
    });
    if (end > 0 || separator != ' ') row.cells.push_back(cell_content(line.substr(0, end)));
    line.remove_prefix(end < line.size() ? end + 1 : end);
  }
  row.width = row.cells.size() + (ends_in_empty_cell ? 1 : 0);
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  return row;
}

}  // namespace rwd
