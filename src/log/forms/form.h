#pragma once

#include <span>

#include "log/forms/log_record.h"
#include "log/forms/text_lines.h"

namespace rwd {

/// One way of writing a log.
class Form {
 public:
  virtual ~Form() = default;

  /// Adds the next record's cells. False after the last.
  virtual Result<bool> read(TextLines& lines, Cells& cells) = 0;

  /// Otherwise the records are numbered by their position.
  bool has_ticks = true;
  bool is_table = false;
  /// The lines above the header or the first record, once that has been read.
  std::string title;
  /// How many lines were neither a record, a header nor a comment.
  std::int64_t skipped_lines = 0;

 protected:
  void add_to_title(std::string_view line) {
    title.append(title.empty() ? "" : "\n").append(line);
    ++skipped_lines;
  }
};

/// How many records or lines a form looks at, to see whether a log has that form.
inline constexpr std::size_t head_records = 200;

// Each of these reads the head of a log, and is null unless the log has that form.

/// An array of objects, or objects that go on over several lines, or one object that holds the
/// array.
[[nodiscard]] std::unique_ptr<Form> json_document_form(TextLines& lines);
/// Rows under a header that names a tick.
[[nodiscard]] std::unique_ptr<Form> table_form(TextLines& lines);
/// `7 9f3a`, with no header.
[[nodiscard]] std::unique_ptr<Form> digest_table_form(TextLines& lines);
/// `{"frame": 7, "checksum": 1309775327}`, or `frame 7 checksum=0x4e1195df`.
[[nodiscard]] std::unique_ptr<Form> line_form(TextLines& lines);
/// Rows under a header that names no tick.
[[nodiscard]] std::unique_ptr<Form> tickless_table_form(TextLines& lines);

/// What `--pattern` says. Fails with `usage` unless there is something to compare.
[[nodiscard]] Result<std::unique_ptr<Form>> pattern_form(std::span<const std::string> patterns);

}  // namespace rwd
