#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "log/forms/form.h"
#include "log/forms/table_layout.h"

namespace rwd {
namespace {

/// Two digests that a spreadsheet has spoilt may be equal where the real ones are not.
Result<> check_digest_cell(std::string_view cell) {
  if (!is_rounded_by_spreadsheet(cell) && !is_spreadsheet_error(cell)) return {};
  return fail(Reason::BadInput,
              "the digest {} has been taken for a number, as a spreadsheet does, and its digits "
              "are lost. Use the original file, or import the column as text.",
              excerpt(cell));
}

class TableForm final : public Form {
 public:
  explicit TableForm(TableLayout layout) : layout_(std::move(layout)) {
    is_table = true;
    has_ticks = layout_.columns.tick.has_value();
  }

  Result<bool> read(TextLines& lines, Cells& cells) override {
    while (true) {
      const bool is_above = lines.line() < layout_.first_line;
      RWD_LET(row, next_row(lines, is_above ? own_separator : layout_.separator));
      if (!row) return false;
      if (!layout_.has_header) drop_empty_cells(*row);
      if (row->line < layout_.first_line + (layout_.has_header ? 1 : 0)) {
        if (row->line < layout_.first_line && !row->looks_like_comment())
          add_to_title(row->filled_width() == 1 ? row->cells[0] : row->text);
        continue;
      }
      if (is_comment(*row)) continue;
      if (!is_meant_as_row(*row)) {
        cells.add(text_field, trimmed(row->text));
      } else if (const Result<> added = add_cells(*row, cells); !added) {
        Error error = at_line(lines.path(), row->line, added.error());
        if (row->separator == ' ') error.message += " If this is no table, give a --pattern.";
        return error;
      }
      return true;
    }
  }

 private:
  /// A row may start with a body such as "#1", or with a colour.
  [[nodiscard]] bool is_comment(const TextRow& row) const {
    const bool is_numbered_body =
        layout_.columns.body == 0 && row.cells.size() > 1 && has_digit(row.text.substr(1, 1));
    return row.looks_like_comment() && !layout_.fits(row) && !is_numbered_body;
  }

  /// Other lines, such as a program's last words, are text of the last tick.
  [[nodiscard]] bool is_meant_as_row(const TextRow& row) const {
    const std::optional<std::size_t> column = layout_.columns.tick;
    if (layout_.fits(row) || !column) return layout_.fits(row);
    if (*column >= row.cells.size()) return false;
    const std::string_view tick = row.cells[*column];
    if (tick.empty()) return row.cells.size() >= layout_.columns.names.size();
    const auto is_word = [](const std::string& cell) { return !is_hex(cell) && !has_digit(cell); };
    const bool is_prose =
        tick.find(' ') != nowhere || (row.separator == ' ' && row.cells.size() > 2 &&
                                      std::all_of(row.cells.begin() + 1, row.cells.end(), is_word));
    return has_digit(tick.substr(tick.starts_with('-') ? 1 : 0, 1)) && !is_prose;
  }

  Result<> check(const TextRow& row) const {
    const Columns& columns = layout_.columns;
    const std::size_t width = columns.names.size();
    // Where blanks separate the cells, a missing one would shift the rest into wrong columns.
    const bool needs_all = row.separator == ' ' || !columns.digest;
    if (row.cells.size() < (needs_all ? width : *std::max(columns.tick, columns.digest) + 1))
      return fail(Reason::BadInput, "{} lacks a column. Each row needs {}.", excerpt(row.text),
                  width);
    if (row.filled_width() > width) {
      return fail(Reason::BadInput,
                  "{} has {} columns, not {}. Name them all in a header. A comment takes a whole "
                  "line.",
                  excerpt(row.text), row.filled_width(), width);
    }
    const std::string_view tick = columns.tick ? row.cells[*columns.tick] : std::string_view();
    // Where semicolons separate the cells, a point groups thousands.
    if (!tick.empty() && (!parse_count(tick) || (row.separator == ';' && tick.ends_with(".000")))) {
      return fail(Reason::BadInput, "{} is not a tick. Write a decimal whole number from 0.",
                  excerpt(tick));
    }
    return columns.digest ? check_digest_cell(row.cells[*columns.digest]) : Result<>();
  }

  Result<> add_cells(TextRow& row, Cells& cells) {
    RWD_TRY(check(row));
    const std::vector<std::string>& names = layout_.columns.names;
    row.cells.resize(names.size());
    if (names[0] == row_label_field) clear_row_number(row.cells[0]);
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (i != layout_.columns.tick || !row.cells[i].empty()) cells.add(names[i], row.cells[i]);
    }
    return {};
  }

  /// A label that only counts the rows holds nothing. pandas counts from 0, and R from 1. With
  /// no ticks, the labels may stand for those, and where they start counts.
  void clear_row_number(std::string& label) {
    if (!row_number_) row_number_ = label == "1" && has_ticks ? 1 : 0;
    if (parse_integer(label) == (*row_number_)++) label.clear();
  }

  TableLayout layout_;
  std::optional<std::int64_t> row_number_;
};

std::unique_ptr<Form> form_of(std::optional<TableLayout> layout) {
  return layout ? std::make_unique<TableForm>(*std::move(layout)) : nullptr;
}

}  // namespace

std::unique_ptr<Form> table_form(TextLines& lines) { return form_of(find_header_with_tick(lines)); }

std::unique_ptr<Form> digest_table_form(TextLines& lines) {
  return form_of(find_digest_rows(lines));
}

std::unique_ptr<Form> tickless_table_form(TextLines& lines) {
  return form_of(find_header_without_tick(lines));
}

}  // namespace rwd
