#include "log/forms/table_layout.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <span>

#include <fmt/format.h>

#include "log/forms/form.h"
#include "log/forms/logged_value.h"

namespace rwd {
namespace {

/// How many lines may stand above a table, besides comments.
constexpr std::size_t most_title_lines = 20;

using Rows = std::span<const TextRow>;

std::vector<TextRow> read_head(TextLines& lines) {
  std::vector<TextRow> head;
  for (std::size_t plain = 0; plain < head_records && !lines.is_past_head();) {
    Result<std::optional<TextRow>> row = next_row(lines, own_separator);
    if (!row || !*row) break;
    if (!(*row)->looks_like_comment()) ++plain;
    // Of very many comments, only the last can be a header.
    if (head.size() > 2 * head_records && head.back().looks_like_comment()) head.pop_back();
    head.push_back(**std::move(row));
  }
  return head;
}

bool is_number(const std::string& cell) { return has_digit(cell) && parse_logged_number(cell); }

std::vector<std::string> names_in(TextRow header) {
  header.cells.resize(header.filled_width());
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    if (header.cells[i].empty())
      header.cells[i] = i == 0 ? std::string(row_label_field) : fmt::format("column{}", i + 1);
  }
  return std::move(header.cells);
}

/// NumPy writes its header as a comment.
std::optional<TableLayout> as_header(const TextRow& row, bool with_tick) {
  const std::size_t start = row.looks_like_comment() ? row.text.find_first_not_of("#/ \t") : 0;
  const std::optional<TextRow> header =
      start != std::string::npos ? split_row(row.text.substr(start), own_separator) : std::nullopt;
  if (!header || header->filled_width() < 2 || std::ranges::any_of(header->cells, is_number))
    return std::nullopt;
  TableLayout layout{Columns(names_in(*header), with_tick), header->separator, row.line};
  if (with_tick && !layout.columns.tick) return std::nullopt;
  return layout;
}

/// Whether the row fits, perhaps once the layout has got a column for the labels of its rows. R,
/// and pandas when it prints, leave that out of the header.
bool takes_row(TableLayout& layout, const TextRow& header, const TextRow& written) {
  const std::optional<TextRow> row = split_row(written.text, layout.separator);
  if (!row) return false;
  if (layout.fits(*row)) return true;
  const bool may_lack_name =
      blanks.find(layout.separator) != nowhere || header.text.starts_with('"');
  std::vector<std::string> names = layout.columns.names;
  if (!may_lack_name || row->filled_width() != names.size() + 1) return false;
  names.emplace(names.begin(), row_label_field);
  TableLayout wider = layout;
  wider.columns = Columns(std::move(names), layout.columns.tick.has_value());
  if (!wider.fits(*row)) return false;
  layout = std::move(wider);
  return true;
}

/// A title easily has the word "step" in it. Only a row that fits makes it a header.
bool is_header(TableLayout& layout, const TextRow& header, Rows below) {
  const bool could_be_prose = layout.separator == ' ' || header.looks_like_comment();
  const Columns& columns = layout.columns;
  if (could_be_prose && columns.names.size() == 2 && columns.tick != 0 && !columns.digest)
    return false;
  std::size_t misfits = 0;
  for (const TextRow& row : below) {
    if (takes_row(layout, header, row)) return true;
    if (row.looks_like_comment() && !header.looks_like_comment()) continue;
    if (could_be_prose || as_header(row, true) || ++misfits > most_title_lines) return false;
  }
  // A header with nothing below it is a table that lacks its rows.
  return misfits == 0 && (!could_be_prose || columns.tick == 0);
}

bool is_name(const std::string& cell) {
  const bool starts_well = cell.empty() || std::isdigit(static_cast<unsigned char>(cell[0])) == 0;
  return starts_well && cell.find_first_of("=:{") == std::string::npos;
}

/// The first layout that `try_at` gives for the rows from some line on.
std::optional<TableLayout> find_below_title(Rows head, auto try_at) {
  for (std::size_t titles = 0; !head.empty() && titles <= most_title_lines;
       head = head.subspan(1)) {
    if (std::optional<TableLayout> layout = try_at(head, titles)) return layout;
    if (!head[0].looks_like_comment()) ++titles;
  }
  return std::nullopt;
}

}  // namespace

bool TableLayout::fits(const TextRow& row) const {
  const std::size_t width = columns.names.size();
  return row.cells.size() >= width && row.filled_width() <= width &&
         (!columns.tick || parse_count(row.cells[*columns.tick]));
}

void drop_empty_cells(TextRow& row) { std::erase(row.cells, ""); }

std::optional<TableLayout> find_header_with_tick(TextLines& lines) {
  const std::vector<TextRow> head = read_head(lines);
  return find_below_title(head, [&](Rows rows, std::size_t titles) {
    std::optional<TableLayout> layout = as_header(rows[0], true);
    // A last line that could be a header is one only if little else is there.
    const bool is_stray = rows.size() == 1 && titles > 0;
    return layout && !is_stray && is_header(*layout, rows[0], rows.subspan(1)) ? layout
                                                                               : std::nullopt;
  });
}

std::optional<TableLayout> find_digest_rows(TextLines& lines) {
  std::vector<TextRow> head = read_head(lines);
  std::erase_if(head, [](const TextRow& row) { return row.looks_like_comment(); });
  std::ranges::for_each(head, drop_empty_cells);
  TableLayout layout{.columns = Columns({"tick", "digest"}, true), .has_header = false};
  const auto is_row = [&](const TextRow& row) { return layout.fits(row); };
  const auto first = std::ranges::find_if(head, is_row);
  const auto rows = std::ranges::count_if(head, is_row);
  const auto titles = first - head.begin();
  if (rows == 0 || 2 * rows < head.end() - first || titles > 3 * rows ||
      std::cmp_greater(titles, most_title_lines))
    return std::nullopt;
  const auto has_fraction = [&](const TextRow& row) {
    return is_row(row) && row.cells[1].find_first_of(".,") != nowhere && is_number(row.cells[1]) &&
           !is_rounded_by_spreadsheet(row.cells[1]);
  };
  if (std::ranges::any_of(head, has_fraction)) return std::nullopt;
  // Two columns under other names, or with other numbers above, are a table with no tick.
  const auto tick_of = [](const TextRow& row) { return parse_count(row.cells[0]); };
  const auto is_of_table = [&](const TextRow& row) {
    return row.separator != ' ' && row.separator == first->separator && row.cells.size() == 2;
  };
  const auto table_titles = std::count_if(head.begin(), first, is_of_table);
  if (table_titles > 1 ||
      (table_titles == 1 && (!std::all_of(first, head.end(), is_row) ||
                             !std::ranges::is_sorted(first, head.end(), {}, tick_of))))
    return std::nullopt;
  layout.first_line = first->line;
  return layout;
}

std::optional<TableLayout> find_header_without_tick(TextLines& lines) {
  const std::vector<TextRow> head = read_head(lines);
  return find_below_title(
      head, [&](Rows rows, std::size_t /*titles*/) -> std::optional<TableLayout> {
        std::optional<TableLayout> layout = as_header(rows[0], false);
        if (!layout || rows.size() < 2 || !std::ranges::all_of(layout->columns.names, is_name) ||
            rows[1].looks_like_comment() || !takes_row(*layout, rows[0], rows[1]))
          return std::nullopt;
        bool has_number = false;
        const auto is_row = [&](const TextRow& written) {
          const std::optional<TextRow> row = split_row(written.text, layout->separator);
          has_number |= row && std::ranges::any_of(row->cells, is_number);
          return !written.looks_like_comment() && row && row->filled_width() > 1 &&
                 layout->fits(*row);
        };
        const Rows below = rows.subspan(1);
        const auto fitting = std::ranges::count_if(below, is_row);
        const auto misfits =
            std::ranges::count_if(below, std::not_fn(&TextRow::looks_like_comment)) - fitting;
        // Lines of prose have as many words as each other only by chance, and seldom for long.
        const bool is_table =
            layout->separator == ' ' ? fitting >= 3 && misfits == 0 : fitting > misfits;
        return is_table && has_number && std::none_of(head.data(), rows.data(), is_row)
                   ? layout
                   : std::nullopt;
      });
}

}  // namespace rwd
