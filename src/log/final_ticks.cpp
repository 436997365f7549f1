#include "log/final_ticks.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "log/forms/text_lines.h"

namespace rwd {
namespace {

/// Two records of one body may hold different things, and then both count.
bool overlap(const LogRecord& a, const LogRecord& b) {
  if (a.columns->names == b.columns->names) return true;
  // A line that only remarks on a tick is no version of it.
  if (a.columns->digest || b.columns->digest) return a.columns->digest && b.columns->digest;
  std::set<std::string_view> names;
  for (const LogValue& value : a.values()) names.insert(value.name);
  return std::ranges::any_of(b.values(), [&](const LogValue& v) { return names.contains(v.name); });
}

}  // namespace

Result<> FinalTicks::add(RunTick visit, const std::string& path) {
  std::vector<LogRecord> records;
  while (!visit.records.empty())
    records.push_back(std::move(visit.records.extract(visit.records.begin()).value()));
  std::ranges::sort(records, {}, &LogRecord::position);
  Visit known{visit.tick, records.front().position};
  for (LogRecord& record : records) {
    const std::int64_t line = record.line;
    if (const Result<> added = add(std::move(record), known); !added) {
      held_.erase(held_.lower_bound(visit.tick), held_.end());
      return at_line(path, line, added.error());
    }
  }
  dropped += std::ssize(known.awaited);
  return {};
}

bool FinalTicks::is_oldest_final() const {
  return !held_.empty() && held_.begin()->first < newest_ - limits::log_rollback_ticks;
}

std::optional<RunTick> FinalTicks::take_oldest() {
  if (held_.empty()) return std::nullopt;
  auto oldest = held_.extract(held_.begin());
  return RunTick{.tick = oldest.key(), .records = std::move(oldest.mapped())};
}

Result<> FinalTicks::add(LogRecord record, Visit& visit) {
  if (visit.tick < newest_ - limits::log_rollback_ticks) {
    return fail(Reason::BadInput,
                "tick {} follows tick {}, and a rollback may go back by only {} ticks. Keep one "
                "run in the file.",
                visit.tick, newest_, limits::log_rollback_ticks);
  }
  newest_ = std::max(newest_, visit.tick);
  LogTick& tick = held_[visit.tick];
  has_followers_ |= !record.tick;
  if (record.tick) {
    RWD_TRY(make_way(tick, record, visit));
    if (!visit.first_body && !record.body.empty()) visit.first_body = record.body;
  }
  if (tick.size() > limits::log_tick_records) {
    return fail(Reason::Limit, "tick {} has more than {} records.", visit.tick,
                limits::log_tick_records);
  }
  visit.awaited.erase(record.body);
  tick.insert(std::move(record));
  return {};
}

/// Removes what the record replaces, with the records that took their tick from that. A tick that
/// is simulated again loses all its bodies, since it may have others now.
Result<> FinalTicks::make_way(LogTick& tick, const LogRecord& record, Visit& visit) {
  auto [old, last] = tick.equal_range(record.body);
  for (std::size_t others = 0; old != last && !(old->tick && overlap(*old, record)); ++old) {
    if (old->tick && ++others >= limits::log_records_of_body) {
      return fail(Reason::Limit, "tick {} has more than {} records of one body.", visit.tick,
                  limits::log_records_of_body);
    }
  }
  if (old == last) return {};
  const bool is_in_a_row = old->position >= visit.start;
  if (is_in_a_row) RWD_TRY(check_repeat(*old, record, visit));
  if (record.body.empty() && !has_followers_) {
    tick.erase(old);
    ++repeated;
    return {};
  }
  std::set replaced{old->position};
  if (!record.body.empty()) {
    if (is_in_a_row) visit.start = record.position;
    for (const LogRecord& held : tick)
      if (held.tick && !held.body.empty() && held.position < visit.start)
        replaced.insert(held.position);
  }
  repeated += static_cast<std::int64_t>(std::erase_if(tick, [&](const LogRecord& held) {
    if (!replaced.contains(held.leader)) return false;
    if (!held.body.empty()) visit.awaited.insert(held.body);
    return true;
  }));
  return {};
}

/// A tick may be simulated twice in a row. But rows of different bodies can look the same as
/// that, and comparing only the last of them would be a false pass.
Result<> FinalTicks::check_repeat(const LogRecord& old, const LogRecord& record,
                                  const Visit& visit) {
  const bool changes_first_tick = visit.start == 0 && old.packed_values != record.packed_values;
  if (record.body.empty() && changes_first_tick) {
    return fail(Reason::BadInput,
                "the first tick has several records, which --rollback would take for versions of "
                "one. If each is of one body, name the column that says which \"body\" or \"id\".");
  }
  if (!record.body.empty() && (changes_first_tick || record.body != visit.first_body ||
                               old.columns->names != record.columns->names)) {
    return fail(Reason::BadInput,
                "tick {} has the body {} twice, which --rollback would take for two versions. Give "
                "each its own id or name.",
                visit.tick, excerpt(record.body));
  }
  return {};
}

}  // namespace rwd
