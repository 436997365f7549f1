#include "log/log_run.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"

namespace rwd {
namespace {

/// Null if the log is in no known form.
std::unique_ptr<Form> find_form(TextLines& lines) {
  for (const auto try_form :
       {json_document_form, table_form, digest_table_form, line_form, tickless_table_form}) {
    lines.rewind();
    if (std::unique_ptr<Form> form = try_form(lines)) return form;
  }
  return nullptr;
}

bool has_bodies(const RunTick& link) {
  return !link.records.empty() && !link.records.rbegin()->body.empty();
}

}  // namespace

Result<std::unique_ptr<LogRun>> LogRun::open(TextLines lines, const LogOptions& options) {
  RWD_LET(form, options.patterns.empty() ? find_form(lines) : pattern_form(options.patterns));
  lines.start_for_good();
  return std::make_unique<LogRun>(std::move(lines), std::move(form), options);
}

Result<std::unique_ptr<LogRun>> LogRun::open(Bytes bytes, std::string name,
                                             const LogOptions& options) {
  const auto read = [bytes](std::span<std::byte> buffer) mutable -> Result<std::size_t> {
    const std::size_t count = std::min(bytes.size(), buffer.size());
    std::ranges::copy(bytes.first(count), buffer.begin());
    bytes = bytes.subspan(count);
    return count;
  };
  RWD_LET(lines, TextLines::open(read, std::move(name)));
  return open(std::move(lines), options);
}

LogRun::LogRun(TextLines lines, std::unique_ptr<Form> form, const LogOptions& options)
    : lines_(std::move(lines)), form_(std::move(form)), maker_(options.ignored_fields) {
  if (options.rollback) final_ticks_.emplace();
}

Result<std::optional<RunTick>> LogRun::next() {
  std::optional<RunTick> link = final_ticks_ ? next_final() : next_as_written();
  if (link) {
    note_changes(*link);
    return link;
  }
  if (notes_.unreadable) return *notes_.unreadable;
  if (notes_.ticks > 0) return link;
  return fail(Reason::BadInput, "{}: it has no record of any tick, so nothing can be compared.",
              path());
}

std::optional<RunTick> LogRun::next_final() {
  while (!final_ticks_->is_oldest_final()) {
    std::optional<RunTick> visit = next_as_written();
    if (!visit) break;
    if (const Result<> added = final_ticks_->add(*std::move(visit), path()); !added) {
      notes_.unreadable = added.error();
      at_end_ = true;
      begun_.reset();
    }
  }
  return final_ticks_->take_oldest();
}

std::optional<RunTick> LogRun::next_as_written() {
  while (!at_end_) {
    Result<std::optional<LogRecord>> record = next_record();
    at_end_ = !record || !*record;
    if (!record) {
      notes_.unreadable = record.error();
      // The ticks before an error still count, but for one whose bodies may not all be there.
      if (begun_ && has_bodies(*begun_)) begun_.reset();
    } else if (*record) {
      if (std::optional<RunTick> ended = add(**std::move(record))) return ended;
    }
  }
  notes_.last_tick = tick_;
  return std::exchange(begun_, std::nullopt);
}

/// Moves `tick_` to the record's.
Result<std::optional<LogRecord>> LogRun::next_record() {
  while (true) {
    if ((begun_ ? begun_->records : notes_.preamble).size() > limits::log_tick_records) {
      return lines_.locate(fail(Reason::Limit, "one tick has more than the limit of {} records.",
                                limits::log_tick_records));
    }
    cells_.clear();
    RWD_LET(has_record, form_->read(lines_, cells_));
    if (!has_record) return std::optional<LogRecord>();
    LogRecord record = maker_.make(cells_, form_->has_ticks);
    if (record.tick) tick_ = record.tick;
    if (record.columns->has_ignored && record.packed_values.empty() && record.body.empty())
      continue;
    record.line = lines_.line();
    record.position = records_++;
    if (!form_->has_ticks) tick_ = record.tick = record.position;
    if (record.tick) leader_ = record.position;
    record.leader = leader_;
    if (lines_.lacks_ending()) notes_.cut_tick = tick_;
    return std::optional(std::move(record));
  }
}

/// Returns the tick before the record, if the record is the first of another.
std::optional<RunTick> LogRun::add(LogRecord record) {
  std::optional<RunTick> ended;
  if (tick_ && (!begun_ || begun_->tick != tick_)) ended = std::exchange(begun_, RunTick{*tick_});
  if (ended && ended->tick > tick_ && !final_ticks_ && !notes_.step_back) {
    notes_.step_back = lines_.locate(
        fail(Reason::BadInput, "the ticks go back: tick {} follows tick {}.", *tick_, ended->tick));
  }
  (begun_ ? begun_->records : notes_.preamble).insert(std::move(record));
  return ended;
}

void LogRun::note_changes(const RunTick& link) {
  ++notes_.ticks;
  if (values_.has_changed) return;
  std::optional<std::uint64_t> of_values;
  std::uint64_t of_text = 0;
  for (const LogRecord& record : link.records) {
    if (!record.body.empty())
      of_values = hash(std::as_bytes(std::span(record.body)), of_values.value_or(0));
    for (const LogValue& value : record.values()) {
      if (value.name == text_field) {
        of_text = hash(std::as_bytes(std::span(value.text)), of_text);
      } else {
        of_values = hash(std::as_bytes(std::span(value.text)), of_values.value_or(0));
      }
    }
  }
  if (of_values) values_.add(*of_values);
  text_.add(of_text);
}

/// A last word such as "done" does not make constant values prove anything.
bool LogRun::never_changes() const {
  return values_.is_constant() || (!values_.has_changed && text_.is_constant());
}

}  // namespace rwd
