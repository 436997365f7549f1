#pragma once

#include <deque>

#include "verify/diff/logs/form.h"
#include "verify/diff/logs/text_lines.h"

namespace rwd {

/// A log's records as they are written, in whichever form it has.
class RecordStream {
 public:
  /// With an empty `pattern`, the log's first records show its form.
  RecordStream(TextLines lines, std::string pattern)
      : lines_(std::move(lines)),
        pattern_(std::move(pattern)),
        is_json_(pattern_.empty() && lines_.opens_json()) {}

  /// Nothing after the last. Fails with `bad_input` and the line at a record that it cannot be sure
  /// of, or if there is no record at all.
  Result<std::optional<LogRecord>> next();

  [[nodiscard]] const std::string& path() const { return lines_.path(); }
  [[nodiscard]] std::int64_t skipped_lines() const;

  /// Whether the stream stopped within that record's line.
  [[nodiscard]] bool is_cut(const LogRecord& record) const {
    return lines_.lacks_ending() && record.line == last_line_;
  }

 private:
  /// What one form makes of the lines so far.
  struct Reading {
    std::unique_ptr<Form> form;
    std::deque<LogRecord> records{};
    std::optional<Error> error{};  ///< It comes after the records, and ends the reading.
  };

  Result<> choose_form();
  void read_line();
  [[nodiscard]] Error no_records(const Reading& likeliest) const;

  TextLines lines_;
  std::string pattern_;
  bool is_json_;
  std::vector<Reading> readings_;  // Only one, once the form is known.
  std::string sample_;             // The line to show if no form fits.
  std::int64_t last_line_ = 0;
  bool at_end_ = false;
};

}  // namespace rwd
