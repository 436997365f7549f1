#include "check/view/view.h"

#include "base/fail.h"
#include "base/text.h"
#include "check/recordings/open_run.h"
#include "check/view/file_names.h"
#include "check/view/log_view.h"
#include "check/view/page_range.h"
#include "check/view/viewed_run.h"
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
    RWD_TRY(fit_page({{from_, to_}, failed_at_, options_.around.has_value(), options_.most_bytes},
                     std::bind_front(&ViewFile::collect, this)));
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
      const std::optional<Error> stop = run != nullptr ? stopped_early(run->ticks()) : std::nullopt;
      if (!stop || options_.summary.failure) continue;
      if (summary_.failure || (diff_ && diff_->failure)) {
        summary_.advice += (summary_.advice.empty() ? "" : "\n") + stop->message;
      } else {
        summary_.failure = stop;
        summary_.has_stopped_early = true;
      }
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
  Result<Tick> collect(PageRange range) {
    from_ = range.first;
    to_ = range.last;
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

  [[nodiscard]] Json boot_json() const {
    const std::array paths{a_.path(), b_ != nullptr ? b_->path() : ""};
    Json boot =
        Json::object({{"mode", "view"},
                      {"hz", runs_[0].hz()},
                      {"from", from_},
                      {"to", to_},
                      {"summary", summary_.json(diff_ ? &*diff_ : nullptr, options_.diff)}});
    drawing_.add_shared(boot);
    return boot.add("a", runs_[0].json(file_name_among(paths[0], paths)))
        .add("b", b_ != nullptr ? runs_[1].json(file_name_among(paths[1], paths)) : Json());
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
  if (options.from && options.to && options.from > options.to)
    return fail(Reason::Usage, "--from {} comes after --to {}.", *options.from, *options.to);
  std::vector<RunFile> files;
  std::vector<std::unique_ptr<Run>> runs;
  for (const std::string& side : {path, options.against}) {
    if (side.empty() && !files.empty()) break;
    RWD_LET(file, RunFile::open(side));
    RWD_LET(run, file.read(options.diff.logs));
    files.push_back(std::move(file));
    runs.push_back(std::move(run));
  }
  if (std::ranges::any_of(runs, &Run::log)) return write_log_view(files, output, options);
  return ViewFile(*runs[0]->world(), runs.size() > 1 ? runs[1]->world() : nullptr, options)
      .write(output);
}

Result<> write_summary_view(const std::string& output, const Summary& summary) {
  return write_text(
      output,
      viewer_page(Json::object({{"mode", "summary"}, {"summary", summary.json(nullptr, {})}})));
}

}  // namespace rwd
