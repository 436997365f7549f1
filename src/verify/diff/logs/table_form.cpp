#include <algorithm>

#include "snapshot/base/fail.h"
#include "verify/diff/logs/form.h"
#include "verify/diff/logs/text_row.h"

namespace rwd {
namespace {

bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_number_cell(std::string_view cell) {
  return consists_of(cell.substr(cell.starts_with('-') ? 1 : 0), "0123456789.,+");
}

/// Whether a line above the first row was meant as a row, however badly written, and not a title.
bool resembles_row(std::span<const std::string_view> cells) {
  const auto is_word = [](std::string_view cell) { return !is_hex(cell) && !has_digit(cell); };
  const std::size_t count = cells.size();
  if (is_number_cell(cells.front()))
    return count <= 2 || !std::ranges::all_of(cells.subspan(1), is_word);
  if (count > 2) return is_number_cell(cells[count - 2]) && is_hex(cells.back());
  const auto is_surely_digest = [](std::string_view cell) {
    return is_hex(cell) && (cell.size() >= 16 || without_0x(cell) != cell);
  };
  return std::ranges::any_of(cells, is_surely_digest) ||
         (has_digit(cells.front().substr(0, 1)) && is_hex(cells.back()));
}

/// Two digests that a spreadsheet has spoilt may be equal where the real ones are not.
Result<> check_digest_cell(std::string_view cell) {
  if (consists_of(cell, "0123456789.,eE+") && cell.find_first_of("eE") + 1 == cell.find('+') &&
      cell[0] != '+') {
    return fail(Reason::BadInput,
                "the digest {} has been turned into a number, as a spreadsheet does, and its "
                "digits are lost. Use the original file, or import the column as text.",
                excerpt(cell));
  }
  // A spreadsheet's error value, an unclosed quote, or half a UTF-16 character.
  if (!cell.empty() && cell[0] != '#' && cell.find_first_of("\"\xff") == std::string_view::npos)
    return {};
  return fail(Reason::BadInput, "{} is not a digest.", excerpt(cell));
}

class TableForm final : public Form {
 public:
  Read read(std::string_view line) override {
    TextRow row = split_row(line, find_separator(line));
    if (row.cells.empty() && is_row_of_numbered_body(line))
      row = split_row(line, separator_, Comments::Keep);
    if (row.cells.empty()) return std::optional<LogRecord>();
    const bool is_first_row = !has_rows_;
    if (is_first_row) {
      if (take_header(row)) return std::optional<LogRecord>();
      if (is_title(line, row)) return skip();
      settle_columns(row);
      has_rows_ = true;
    }
    const Result<LogRecord> record = read_row(line, std::move(row));
    if (record || !is_first_row) return found(record);
    return Error{Reason::BadInput,
                 record.error().message + " If the line is a title, start it with #."};
  }

 private:
  static std::vector<std::string_view> filled_cells(TextRow row) {
    std::erase(row.cells, "");
    return std::move(row.cells);
  }

  /// A row whose first cell is a body such as "#1" is no comment.
  [[nodiscard]] bool is_row_of_numbered_body(std::string_view line) const {
    return columns_ && !columns_->digest && columns_->body == 0 && line.starts_with('#') &&
           has_digit(line.substr(1, 1));
  }

  bool take_header(const TextRow& row) {
    Columns header({row.cells.begin(), row.cells.end()});
    if (!header.tick || resembles_row(filled_cells(row))) return false;
    // A title easily has the word "step" in it, and must not displace a header with a digest.
    if (!header.digest && (header.values.empty() || (columns_ && columns_->digest))) return false;
    // Nor is "Every frame" a header.
    if (!header.digest && row.separator == ' ' && row.cells.size() == 2 && header.tick != 0)
      return false;
    if (columns_) ++skipped_lines;
    columns_ = std::make_shared<Columns>(std::move(header));
    separator_ = row.separator;
    return true;
  }

  [[nodiscard]] bool is_title(std::string_view line, const TextRow& row) const {
    if (resembles_row(filled_cells(row))) return false;
    if (!columns_) return true;
    const TextRow split =
        split_row(line, separator_, columns_->digest ? Comments::Drop : Comments::Keep);
    const std::vector<std::string_view>& cells = split.cells;
    if (!columns_->digest && split.width != columns_->names.size()) return true;
    const auto holds_hex = [&](std::optional<std::size_t> column) {
      return column && *column < cells.size() && is_hex(cells[*column]);
    };
    return !holds_hex(columns_->tick) && !holds_hex(columns_->digest);
  }

  /// The first row shows whether what looked like a header was one.
  void settle_columns(const TextRow& row) {
    if (columns_ && columns_->names.size() > 2 && filled_cells(row).size() == 2) {
      // Words that happen to include the names, as in "digest per tick", were a title.
      const bool was_title = columns_->digest ? separator_ == ' ' : row.cells.size() == 2;
      if (was_title) forget_header();
    }
    if (!columns_) columns_ = std::make_shared<Columns>(std::vector<std::string>{"tick", "digest"});
    // Under "tick,state" there may be digests or values.
    if (!columns_->digest && columns_->names.size() == 2) {
      columns_->digest = columns_->values.front();
      columns_->is_digest_assumed = true;
    }
  }

  void forget_header() {
    columns_.reset();
    ++skipped_lines;
  }

  Result<LogRecord> read_row(std::string_view line, TextRow row) {
    const std::size_t count = columns_->names.size();
    const bool has_digest = columns_->digest && !columns_->is_digest_assumed;
    if (count > 2) {
      row = split_row(line, separator_);
      // What looks like a comment may be a value, such as a colour.
      if (row.width < count && !has_digest) row = split_row(line, separator_, Comments::Keep);
    } else {
      std::erase(row.cells, "");
      row.width = row.cells.size();
    }
    // Where blanks separate the cells, a missing one would shift the rest into wrong columns.
    const bool needs_all = row.separator == ' ' || !has_digest;
    if (needs_all ? row.width < count
                  : row.cells.size() <= std::max(columns_->tick, columns_->digest)) {
      return fail(Reason::BadInput, "{} lacks a column. Each row needs {}.", excerpt(line),
                  has_digest ? "a tick and a digest" : fmt::format("the header's {}", count));
    }
    if (row.cells.size() > count) {
      return fail(Reason::BadInput,
                  "{} has {} columns, not {}. Name them all in a header, and call one \"tick\", "
                  "\"frame\" or \"step\".",
                  excerpt(line), row.cells.size(), count);
    }
    RWD_LET(record, make_record(columns_, row.cells));
    if (has_digest) RWD_TRY(check_digest_cell(record.digest));
    return std::move(record);
  }

  std::shared_ptr<Columns> columns_;
  char separator_ = ' ';  // Of the header.
  bool has_rows_ = false;
};

}  // namespace

std::unique_ptr<Form> table_form() { return std::make_unique<TableForm>(); }

}  // namespace rwd
