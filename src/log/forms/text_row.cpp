#include "log/forms/text_row.h"

#include <algorithm>
#include <array>

#include "base/fail.h"
#include "base/limits.h"
#include "log/forms/words.h"

namespace rwd {
namespace {

char find_separator(std::string_view text) {
  char found = ' ';
  bool in_quotes = false;
  for (const char letter : trimmed(text)) {
    if (letter == '"') in_quotes = !in_quotes;
    if (in_quotes) continue;
    if (letter == ',' || letter == ';' || letter == '\t') return letter;
    if (letter == '|') found = letter;
  }
  return found;
}

/// Takes the quoted text that `rest` starts with. False if its quote is not closed.
bool take_quoted(std::string_view& rest, std::string& cell) {
  for (; rest.starts_with('"'); cell += rest.starts_with('"') ? "\"" : "") {
    const std::size_t end = rest.find('"', 1);
    if (end == nowhere) return false;
    cell += rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
  }
  return true;
}

bool is_comment_text(std::string_view text) {
  text = trimmed(text);
  return text.starts_with("//") || (text.starts_with('#') && !is_spreadsheet_error(text));
}

bool is_filler(std::string_view line) {
  line = trimmed(line);
  return line.empty() || consists_of(line, ",;\" \t") ||
         (consists_of(line, "-=+|: \t") &&
          (line.find("---") != nowhere || line.find("===") != nowhere));
}

}  // namespace

std::size_t TextRow::filled_width() const {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

bool TextRow::looks_like_comment() const { return is_comment_text(text); }

std::optional<TextRow> split_row(std::string text, char separator) {
  TextRow row{.text = std::move(text)};
  row.separator = separator == own_separator ? find_separator(row.text) : separator;
  const bool by_blanks = row.separator == ' ';
  const std::string_view enders = by_blanks ? blanks : std::string_view(&row.separator, 1);
  for (std::string_view rest = by_blanks ? trimmed(row.text) : row.text;; rest.remove_prefix(1)) {
    const std::size_t start = rest.find_first_not_of(row.separator == '\t' ? " " : blanks);
    rest.remove_prefix(std::min(start, rest.size()));
    std::string& cell = row.cells.emplace_back();
    if (!take_quoted(rest, cell)) return std::nullopt;
    const std::size_t end = rest.find_first_of(enders);
    cell += trimmed(rest.substr(0, end));
    if (end == nowhere) return row;
    rest.remove_prefix(end);
  }
}

Result<std::optional<TextRow>> next_row(TextLines& lines, char separator) {
  std::string text;
  for (std::int64_t first_line = 0;;) {
    RWD_LET(line, lines.next());
    if (!line && text.empty()) return std::optional<TextRow>();
    if (!line || text.size() > limits::line_bytes)
      return at_line(lines.path(), first_line, fail(Reason::BadInput, "a quote is not closed."));
    const bool is_first = text.empty();
    if (is_first && is_filler(*line)) continue;
    if (is_first) first_line = lines.line();
    text.append(is_first ? "" : "\n").append(*line);
    if (separator == own_separator) separator = find_separator(text);
    // Splitting all of the text after each line would take quadratic time.
    if (!is_first && !split_row('"' + std::string(*line), separator)) continue;
    std::optional<TextRow> row = split_row(text, separator);
    if (!row && is_comment_text(text)) row = TextRow{text};
    if (!row) continue;
    row->line = first_line;
    return row;
  }
}

bool is_rounded_by_spreadsheet(std::string_view cell) {
  const std::size_t e = cell.find_first_of("eE");
  if (!consists_of(cell, "0123456789.,eE+") || e == nowhere || e + 1 != cell.find('+'))
    return false;
  // C and NumPy write every float in this way, with a small e.
  return cell[e] == 'E' || std::cmp_less(e, parse_count(cell.substr(e + 2)).value_or(0));
}

bool is_spreadsheet_error(std::string_view text) {
  constexpr std::array errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                              "#NUM!", "#NAME?",  "#NULL!",  "#ERROR!"};
  return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

}  // namespace rwd
