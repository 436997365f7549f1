#pragma once

#include "verify/diff/logs/log_record.h"

namespace rwd {

/// One way of writing a log. It is given each line that is not blank, in order.
class Form {
 public:
  using Read = Result<std::optional<LogRecord>>;

  virtual ~Form() = default;

  /// Nothing for a line that holds no record. The caller adds the line's number to an error.
  virtual Read read(std::string_view line) = 0;

  /// How many lines were neither a record, a header nor a comment.
  std::int64_t skipped_lines = 0;

 protected:
  Read skip() {
    ++skipped_lines;
    return std::optional<LogRecord>();
  }

  static Read found(Result<LogRecord> record) {
    if (!record) return record.error();
    return std::optional(*std::move(record));
  }
};

/// `7 9f3a`, or rows under a header.
[[nodiscard]] std::unique_ptr<Form> table_form();

/// `{"frame": 7, "checksum": 1309775327}`
[[nodiscard]] std::unique_ptr<Form> json_form();

/// `frame 7 checksum=0x4e1195df`
[[nodiscard]] std::unique_ptr<Form> labelled_form();

/// What `--pattern` says. Fails with `usage` unless it has a tick and something to compare.
[[nodiscard]] Result<std::unique_ptr<Form>> pattern_form(std::string_view pattern);

/// A sentence that shows the line, and a `--pattern` for it.
[[nodiscard]] std::string pattern_advice(std::string_view line);

}  // namespace rwd
