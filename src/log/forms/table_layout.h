#pragma once

#include "log/forms/log_record.h"
#include "log/forms/text_row.h"

namespace rwd {

/// Where a table starts, and what its columns are.
struct TableLayout {
  Columns columns;
  char separator = own_separator;
  std::int64_t first_line = 0;  ///< Of the header, or of the first row if there is none.
  bool has_header = true;

  /// Whether the row has a cell for each column, and a tick in the column for that.
  [[nodiscard]] bool fits(const TextRow& row) const;
};

// Each reads the head of a log, and gives nothing unless it is that kind of table.

[[nodiscard]] std::optional<TableLayout> find_header_with_tick(TextLines& lines);
[[nodiscard]] std::optional<TableLayout> find_digest_rows(TextLines& lines);
[[nodiscard]] std::optional<TableLayout> find_header_without_tick(TextLines& lines);

/// In a table with no header, rows may differ in their separators, and may have empty cells.
void drop_empty_cells(TextRow& row);

}  // namespace rwd
