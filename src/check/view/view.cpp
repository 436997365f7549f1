#include "check/view/view.h"

#include "base/fail.h"
#include "base/text.h"
#include "check/recordings/open_run.h"
#include "check/view/log_view.h"
#include "check/view/viewed_run.h"
#include "file/framing.h"
#include "file/output_file.h"

namespace rwd {
namespace {

std::optional<Error> stopped_early(const TickIndex& run) {
  const std::string& why = run.index().stopped;
  if (why.empty()) return std::nullopt;
  return with_facts(fail(Reason::Length, "{} stopped early ({}), and tick {} is its last.",
                         run.path(), why, run.last_tick()),
                    {{"tick", run.last_tick()}});
}

class ViewFile {
 public:
  ViewFile(WorldRun& a, WorldRun* b, const ViewOptions& options)
      : a_(a), b_(b), options_(options), summary_(options.summary) {}

  Report write(const std::string& output) {
    RWD_TRY(find_failure());
    RWD_TRY(choose_range());
    RWD_LET(fitting, collect());
    if (fitting < to_ - from_ + 1) {
      // Later ticks may be larger than those measured so far, so `narrow` checks that the range it
      // suggests really fits.
      const std::string asked = fmt::format("ticks {} to {}", from_, to_);
      RWD_TRY(narrow(fitting));
      if (!options_.around) {
        return with_facts(
            fail(Reason::Limit,
                 "{} are too large for one file of {} MiB. This fits: --from {} --to {}", asked,
                 options_.most_bytes / limits::mebibyte, from_, to_),
            {{"from", from_}, {"to", to_}});
      }
    }
    if (runs_[0].gap() && (b_ == nullptr || runs_[0].frame_count() == 0)) return *runs_[0].gap();
    const std::string page = viewer_page(boot_json());
    RWD_TRY(write_text(output, page));

    Report report = Facts{
        {"from", from_}, {"to", to_}, {"frames", runs_[0].frame_count()}, {"bytes", page.size()}};
    if (diff_) append(report.facts, diff_facts(*diff_));
    if (failed_at_ && (*failed_at_ < from_ || *failed_at_ > to_)) {
      report.notes.push_back(fmt::format("note: {} at tick {}, which is outside the page.",
                                         b_ != nullptr ? "the runs diverge" : "the run fails",
                                         *failed_at_));
    }
    for (const ViewedRun& run : runs_) {
      if (run.lacks_contacts() && !run.gap())
        report.notes.push_back(
            unreplayed_note(&run == runs_.data() ? a_ : *b_, "contacts, impacts and joint forces"));
      if (run.gap())
        report.notes.push_back("note: the page has only the ticks that a file proves. " +
                               run.gap()->message);
    }
    return report;
  }

 private:
  Result<> find_failure() {
    if (summary_.about.empty()) summary_.about = origins();
    if (b_ != nullptr) {
      diff_ = diff(a_, *b_, options_.diff);
      if (diff_->failure && !is_verdict(diff_->failure->reason)) return *diff_->failure;
    }
    // Runs that agree up to where they stopped are not healthy for that.
    for (const WorldRun* run : {&a_, b_}) {
      if (run == nullptr || summary_.failure || (diff_ && diff_->failure)) continue;
      summary_.failure = stopped_early(run->ticks());
      summary_.has_stopped_early = summary_.failure.has_value();
    }
    if (const std::optional<Tick> tick = summary_.focus(diff_ ? &*diff_ : nullptr).tick)
      failed_at_ = std::min(*tick, a_.ticks().last_tick());
    return {};
  }

  [[nodiscard]] Facts origins() const {
    const auto origin = [](const WorldRun& run) {
      const WorldRun::About& about = run.about();
      return about.seed ? fmt::format("{}, seed {}", about.name, *about.seed) : about.name;
    };
    return b_ != nullptr ? Facts{{"A", origin(a_)}, {"B", origin(*b_)}} : Facts();
  }

  Result<> choose_range() {
    from_ = options_.from.value_or(a_.ticks().first_tick());
    to_ = options_.to.value_or(a_.ticks().last_tick());
    RWD_TRY(a_.ticks().check_has(from_));
    RWD_TRY(a_.ticks().check_has(to_));
    if (from_ > to_) return fail(Reason::Usage, "--from {} comes after --to {}.", from_, to_);
    if (b_ != nullptr && (b_->ticks().first_tick() > to_ || b_->ticks().last_tick() < from_)) {
      return fail(Reason::Usage, "{} has ticks {} to {}, and none of them is in the range.",
                  b_->path(), b_->ticks().first_tick(), b_->ticks().last_tick());
    }
    if (options_.around) {
      const Tick middle = failed_at_.value_or(to_);
      from_ = std::max(from_, middle - *options_.around);
      to_ = std::min(to_, middle + *options_.around);
    }
    return {};
  }

  /// Returns how many ticks of the range fit.
  Result<Tick> collect() {
    drawing_ = Drawing();
    runs_.clear();
    runs_.emplace_back(a_, options_.diff.filter);
    if (b_ != nullptr) runs_.emplace_back(*b_, options_.diff.filter);
    for (Tick tick = from_; tick <= to_; ++tick) {
      std::size_t size = 0;
      for (ViewedRun& run : runs_) {
        RWD_TRY(run.add(tick, drawing_, &run == runs_.data() ? nullptr : runs_.data()));
        size += run.size();
      }
      if (size + drawing_.shared_size() > options_.most_bytes) return tick - from_;
      RWD_TRY(options_.progress(tick - from_, to_ - from_));
    }
    return to_ - from_ + 1;
  }

  /// Keeps the failure in the range, if it was.
  Result<> narrow(Tick fitting) {
    while (fitting < to_ - from_ + 1) {
      if (fitting == 0)
        return fail(Reason::Limit, "tick {} alone is too large for one file.", from_);
      const bool holds_failure = failed_at_ && *failed_at_ >= from_ && *failed_at_ <= to_;
      if (holds_failure) from_ = std::clamp(*failed_at_ - fitting / 2, from_, to_ - fitting + 1);
      to_ = from_ + fitting - 1;
      if (!holds_failure && !options_.around) return {};
      RWD_LET(now, collect());
      fitting = now;
    }
    return {};
  }

  [[nodiscard]] Json boot_json() const {
    const auto names = side_names(a_.path(), b_ != nullptr ? b_->path() : "");
    Json boot =
        Json::object({{"mode", "view"},
                      {"hz", runs_[0].hz()},
                      {"from", from_},
                      {"to", to_},
                      {"summary", summary_.json(diff_ ? &*diff_ : nullptr, options_.diff)}});
    drawing_.add_shared(boot);
    return boot.add("a", runs_[0].json(names[0]))
        .add("b", b_ != nullptr ? runs_[1].json(names[1]) : Json());
  }

  WorldRun& a_;
  WorldRun* b_;
  const ViewOptions& options_;
  Summary summary_;
  std::optional<DiffReport> diff_;
  std::optional<Tick> failed_at_;
  Tick from_ = 0;
  Tick to_ = 0;
  Drawing drawing_;
  std::vector<ViewedRun> runs_;
};

}  // namespace

Report write_view(const std::string& path, const std::string& output, const ViewOptions& options) {
  const auto is_drawn = [](const std::string& file) {
    return is_recording(file) || is_snapshot(file);
  };
  if (!options.against.empty() && !(is_drawn(path) && is_drawn(options.against)))
    return write_log_view(path, output, options);
  RWD_LET(run, open_world_run(path));
  if (options.against.empty()) return ViewFile(*run, nullptr, options).write(output);
  RWD_LET(other, open_world_run(options.against));
  return ViewFile(*run, other.get(), options).write(output);
}

}  // namespace rwd
