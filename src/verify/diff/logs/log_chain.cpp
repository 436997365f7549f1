#include "verify/diff/logs/log_chain.h"

#include <algorithm>
#include <map>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "verify/diff/logs/record_stream.h"

namespace rwd {
namespace {

/// Two records of one body may hold different things, and then both count.
bool overlap(const LogRecord& a, const LogRecord& b) {
  if (a.columns == b.columns || (!a.digest.empty() && !b.digest.empty())) return true;
  std::set<std::string_view> names;
  for (const LogValue& value : a.values()) names.insert(value.name);
  return std::ranges::any_of(b.values(), [&](const LogValue& v) { return names.contains(v.name); });
}

/// Holds each tick back until no rollback can reach it.
class LogChain final : public Chain {
 public:
  LogChain(TextLines lines, std::string pattern) : records_(std::move(lines), std::move(pattern)) {}

  Result<std::optional<Link>> next() override {
    while (!ending_ &&
           (held_.empty() || held_.begin()->first >= newest_ - limits::log_rollback_ticks))
      read_record();
    if (held_.empty()) {
      RWD_TRY(*ending_);
      return std::optional<Link>();
    }
    auto oldest = held_.extract(held_.begin());
    return std::optional(Link{.tick = oldest.key(), .records = std::move(oldest.mapped())});
  }

  [[nodiscard]] const std::string& path() const override { return records_.path(); }
  [[nodiscard]] LogCounts counts() const override {
    return {repeated_, dropped_ + std::ssize(visit_.awaited), records_.skipped_lines()};
  }

  [[nodiscard]] std::string doubt_about(Tick tick) const override {
    if (ending_ && !*ending_) {
      return "A later rollback may have corrected this tick, but the log cannot be read that "
             "far: " +
             ending_->error().message;
    }
    return tick == cut_tick_
               ? path() + " stops within a line of this tick, so a value may be cut short."
               : "";
  }

 private:
  /// The records of one tick that follow each other in the log, and count together.
  struct Visit {
    Tick tick = -1;
    std::int64_t start = 0;  ///< The position of the first.
    std::optional<std::string> first_body{};
    std::set<std::string> awaited{};  ///< Bodies that it has replaced, and not listed again so far.
  };

  void read_record() {
    Result<std::optional<LogRecord>> record = records_.next();
    if (record && !*record) {
      ending_.emplace();
    } else if (!record) {
      end_with(record.error());
    } else if (const std::int64_t line = (*record)->line;
               const auto refusal = take(**std::move(record))) {
      end_with(at_line(path(), line, *refusal));
    }
  }

  /// The ticks before an error still count, but for one whose bodies may not all be there.
  void end_with(Error error) {
    ending_ = std::move(error);
    if (visit_.first_body) held_.erase(held_.lower_bound(visit_.tick), held_.end());
  }

  std::optional<Error> take(LogRecord record) {
    if (record.tick < newest_ - limits::log_rollback_ticks) {
      return fail(Reason::BadInput,
                  "tick {} follows tick {}, and a log may go back by only {} ticks. Keep one run "
                  "in the file, in the order of its ticks.",
                  record.tick, newest_, limits::log_rollback_ticks);
    }
    if (is_cut_short(record)) {
      return fail(
          Reason::BadInput,
          "the file stops within the digest {}. Remove this line, or end it if it is whole.",
          excerpt(record.digest));
    }
    record.position = count_++;
    if (records_.is_cut(record)) cut_tick_ = record.tick;
    if (record.tick != visit_.tick) {
      dropped_ += std::ssize(visit_.awaited);
      visit_ = {record.tick, record.position};
    }
    newest_ = std::max(newest_, record.tick);
    LogTick& tick = held_[record.tick];
    if (std::optional<Error> refusal = make_way(tick, record)) return refusal;
    if (tick.size() > limits::bodies || tick.count(record.body) >= limits::log_records_of_body) {
      return fail(Reason::Limit, "tick {} has more than {} records, or {} of one body.",
                  record.tick, limits::bodies, limits::log_records_of_body);
    }
    if (!visit_.first_body && !record.body.empty()) visit_.first_body = record.body;
    visit_.awaited.erase(record.body);
    tick.insert(std::move(record));
    return std::nullopt;
  }

  /// Removes what the record replaces. A tick that is simulated again loses all its bodies, since
  /// it may have others now.
  std::optional<Error> make_way(LogTick& tick, const LogRecord& record) {
    const auto [first, last] = tick.equal_range(record.body);
    const auto old =
        std::find_if(first, last, [&](const LogRecord& r) { return overlap(r, record); });
    if (old == last) return std::nullopt;
    const bool is_in_a_row = old->position >= visit_.start;
    if (is_in_a_row) {
      if (std::optional<Error> refusal = check_repeat(*old, record)) return refusal;
    }
    if (record.body.empty()) {
      tick.erase(old);
      ++repeated_;
      return std::nullopt;
    }
    if (is_in_a_row) visit_.start = record.position;
    repeated_ += static_cast<std::int64_t>(std::erase_if(tick, [&](const LogRecord& held) {
      const bool is_replaced = !held.body.empty() && held.position < visit_.start;
      if (is_replaced) visit_.awaited.insert(held.body);
      return is_replaced;
    }));
    return std::nullopt;
  }

  /// A tick may be simulated twice in a row. But rows of different bodies can look the same as
  /// that, and comparing only the last of them would be a false pass.
  [[nodiscard]] std::optional<Error> check_repeat(const LogRecord& old,
                                                  const LogRecord& record) const {
    const bool changes_first_tick =
        visit_.start == 0 && (record.digest.empty() ? old.packed_values != record.packed_values
                                                    : old.digest != record.digest);
    if (record.body.empty() && changes_first_tick) {
      return fail(Reason::BadInput,
                  "the first tick has several records, and nothing tells them apart. If each is of "
                  "one body, name the column that says which \"body\" or \"id\".");
    }
    if (!record.body.empty() && (changes_first_tick || record.body != visit_.first_body ||
                                 old.columns->names != record.columns->names)) {
      return fail(Reason::BadInput, "tick {} has the body {} twice. Give each its own id or name.",
                  record.tick, excerpt(record.body));
    }
    return std::nullopt;
  }

  /// A program that dies leaves half a digest, which must not pass for a divergence.
  bool is_cut_short(const LogRecord& record) {
    const std::string_view digits = without_0x(record.digest);
    if (digits.empty()) return false;
    const bool is_short = digits.size() < 16 || digits.size() < digest_width_;
    if (is_short && seen_padded_ && !seen_short_ && records_.is_cut(record)) return true;
    digest_width_ = digits.size();
    seen_short_ = seen_short_ || is_short;
    seen_padded_ = seen_padded_ || digits.starts_with('0');
    return false;
  }

  RecordStream records_;
  std::map<Tick, LogTick> held_;
  std::optional<Result<>> ending_;  // What comes after the held ticks, once that is known.
  Visit visit_;
  Tick newest_ = 0;
  std::int64_t count_ = 0;
  std::int64_t repeated_ = 0;
  std::int64_t dropped_ = 0;
  std::optional<Tick> cut_tick_;
  std::size_t digest_width_ = 0;
  bool seen_padded_ = false;
  bool seen_short_ = false;
};

}  // namespace

std::unique_ptr<Chain> log_chain(TextLines lines, std::string pattern) {
  return std::make_unique<LogChain>(std::move(lines), std::move(pattern));
}

Result<std::unique_ptr<Chain>> log_chain(Bytes bytes, std::string name, std::string pattern) {
  const auto read = [bytes](std::span<std::byte> buffer) mutable -> Result<std::size_t> {
    const std::size_t count = std::min(bytes.size(), buffer.size());
    std::ranges::copy(bytes.first(count), buffer.begin());
    bytes = bytes.subspan(count);
    return count;
  };
  RWD_LET(lines, TextLines::open(read, std::move(name)));
  return log_chain(std::move(lines), std::move(pattern));
}

}  // namespace rwd
