#include "verify/diff/logs/record_stream.h"

#include <algorithm>
#include <cctype>

#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"

namespace rwd {
namespace {

/// How many lines all forms read, from the first that holds a record in any of them.
constexpr int lines_to_choose = 100;

/// A log that was meant for a terminal has escape sequences such as ESC[32m.
std::string without_colours(std::string_view line) {
  std::string plain;
  for (std::size_t start = line.find("\x1b["); start != std::string_view::npos;
       start = line.find("\x1b[")) {
    plain += line.substr(0, start);
    line.remove_prefix(std::min(line.find_first_not_of("0123456789;", start + 2), line.size() - 1) +
                       1);
  }
  return plain += line;
}

std::ptrdiff_t count_digits(std::string_view line) {
  return std::ranges::count_if(line,
                               [](unsigned char letter) { return std::isdigit(letter) != 0; });
}

}  // namespace

Result<std::optional<LogRecord>> RecordStream::next() {
  if (readings_.empty()) RWD_TRY(choose_form());
  Reading& reading = readings_.front();
  while (reading.records.empty() && !reading.error && !at_end_) read_line();
  if (reading.records.empty())
    return reading.error ? Form::Read(*reading.error) : std::optional<LogRecord>();
  std::optional<LogRecord> record = std::move(reading.records.front());
  reading.records.pop_front();
  return record;
}

std::int64_t RecordStream::skipped_lines() const {
  return readings_.empty() ? 0 : readings_.front().form->skipped_lines;
}

/// A table wins if it reads without an error, since it alone accounts for every line. Otherwise
/// the form with the most records does.
Result<> RecordStream::choose_form() {
  if (!pattern_.empty()) {
    RWD_LET(form, pattern_form(pattern_));
    readings_.push_back({std::move(form)});
  } else if (is_json_) {
    readings_.push_back({json_form()});
  } else {
    for (const auto make : {table_form, json_form, labelled_form}) readings_.push_back({make()});
  }
  const auto count = [](const Reading& reading) { return reading.records.size(); };
  for (int left = lines_to_choose; left > 0 && !at_end_;) {
    read_line();
    if (std::ranges::any_of(readings_, count)) --left;
  }
  auto best = readings_.begin();
  if (best->error || best->records.empty())
    best = std::ranges::max_element(
        readings_, {}, [&](const Reading& one) { return std::pair(count(one), !one.error); });
  if (best->records.empty()) {
    const auto failed =
        std::ranges::find_if(readings_.rbegin(), readings_.rend(),
                             [](const Reading& one) { return one.error.has_value(); });
    return no_records(failed != readings_.rend() ? *failed : *best);
  }
  if (best != readings_.begin() && count(readings_[1]) > 0 && count(readings_[2]) > 0) {
    return at_line(path(), readings_[2].records.front().line,
                   fail(Reason::BadInput,
                        "this line has a tick and a digest, and other lines are JSON records. Keep "
                        "one kind, or choose it with --pattern."));
  }
  std::iter_swap(best, readings_.begin());
  readings_.erase(readings_.begin() + 1, readings_.end());
  return {};
}

void RecordStream::read_line() {
  const auto next = is_json_ ? lines_.next_object() : lines_.next();
  at_end_ = !next || !*next;
  if (!next) {
    for (Reading& reading : readings_) reading.error = reading.error.value_or(next.error());
  }
  if (at_end_ || (*next)->find_first_not_of(" \t") == std::string_view::npos) return;
  const std::string line = without_colours(**next);
  if (line.find_first_not_of(" \t") == std::string::npos) return;
  last_line_ = lines_.line();
  if (readings_.front().records.empty() && count_digits(line) > count_digits(sample_))
    sample_ = line;
  for (Reading& reading : readings_) {
    if (reading.error) continue;
    Form::Read record = reading.form->read(line);
    if (!record) {
      reading.error = at_line(path(), last_line_, record.error());
    } else if (*record) {
      reading.records.emplace_back(**std::move(record)).line = last_line_;
    }
  }
}

Error RecordStream::no_records(const Reading& likeliest) const {
  const std::string advice = sample_.empty() || is_json_ ? "" : '\n' + pattern_advice(sample_);
  if (likeliest.error) {
    Error error = *likeliest.error;
    if (error.reason == Reason::BadInput && !sample_.starts_with('{')) error.message += advice;
    return error;
  }
  if (!pattern_.empty()) {
    return fail(Reason::BadInput, "{}: no line matches --pattern {}, which applies to both logs.{}",
                path(), shell_word(pattern_), advice);
  }
  if (is_json_ || sample_.starts_with('{')) {
    return fail(
        Reason::BadInput,
        "{}: no JSON object has one \"tick\", \"frame\" or \"step\" at its top level. Write "
        "one object for each record, as in {{\"tick\": 120, \"hash\": \"9f3a\"}}.",
        path());
  }
  return fail(
      Reason::BadInput,
      "{}: neither a recording nor a log: no line holds a tick and a digest, such as \"120 "
      "9f3a6c01\" or \"tick=120 hash=9f3a6c01\", nor is there JSON, or a row under a header.{}",
      path(), advice);
}

}  // namespace rwd
