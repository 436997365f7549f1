#include "check/view/log_view.h"

#include "base/text.h"
#include "check/view/file_names.h"
#include "check/view/logged_ticks.h"
#include "check/view/page_range.h"
#include "file/output_file.h"

namespace rwd {
namespace {

/// How many logged ticks a comparison shows on each side of its focus, unless a range is given.
constexpr std::int64_t usual_reach = 300;

/// One reading of the files from their start.
struct Reading {
  std::unique_ptr<Run> a;
  std::unique_ptr<Run> b;
};

std::optional<Error> non_finite_in(const RunTick& link) {
  const TickDifferences found = compare_values(link.records, link.records, {});
  if (found.all.empty()) return std::nullopt;
  const LogDifference& first = found.all[0];
  return with_facts(fail(Reason::NonFinite, "line {}: at tick {}, {} is an infinity or a NaN.",
                         first.line, link.tick, excerpt(first.field)),
                    {{"tick", link.tick}});
}

class LogPage {
 public:
  LogPage(std::span<const RunFile> files, const ViewOptions& options)
      : files_(files), options_(options), summary_(options.summary), exact_(options.diff) {
    exact_.tolerance.reset();
  }

  Report write(const std::string& output) {
    RWD_TRY(read_again());
    const bool is_text = reading_.a->is_text() || (reading_.b && reading_.b->is_text());
    if (reading_.b) {
      diff_ = diff(*reading_.a, *reading_.b, options_.diff);
      if (diff_->failure && !is_verdict(diff_->failure->reason)) return *diff_->failure;
    } else if (is_text) {
      return cannot_be_drawn();
    }
    PageRange range{0, -1};
    if (!is_text) {
      RWD_TRY(list_ticks());
      RWD_LET(request, choose_range());
      RWD_LET(fitting, fit_page(request, std::bind_front(&LogPage::fill, this)));
      if (!diff_ && !content_->has_positions()) return cannot_be_drawn();
      range = fitting;
    }
    const Tick from = is_text ? 0 : ticks_[range.first];
    const Tick to = is_text ? 0 : ticks_[range.last];
    const std::string page = viewer_page(boot_json(from, to));
    RWD_TRY(write_text(output, page));
    Report report =
        Facts{{"from", from}, {"to", to}, {"frames", range.count()}, {"bytes", page.size()}};
    if (diff_) append(report.facts, diff_facts(*diff_));
    return report;
  }

 private:
  [[nodiscard]] Error cannot_be_drawn() const {
    return fail(Reason::BadInput,
                "{}: it is neither a recording nor a log with x and y, so it can only be viewed "
                "--against another run.",
                files_[0].path());
  }

  Result<> read_again() {
    content_.reset();
    for (std::size_t i = 0; i < files_.size(); ++i) {
      RWD_LET(run, files_[i].read(options_.diff.logs));
      (i == 0 ? reading_.a : reading_.b) = std::move(run);
    }
    return {};
  }

  /// Calls `visit` with each tick that the page could show, for as long as that returns true. It
  /// goes on past the first difference, as far as the files can be read.
  Result<> walk(const std::function<Result<bool>(const TickPairs&)>& visit) {
    TickPairs pairs(*reading_.a, reading_.b.get());
    for (Tick last = -1;;) {
      const Result<bool> has_tick = pairs.next();
      // What `diff` or a sweep has found comes before the place where a file cannot be read.
      if (!has_tick && (last < 0 || (!diff_ && !summary_.failure))) return has_tick.error();
      if (!has_tick || !*has_tick) return {};
      RWD_TRY(options_.progress(pairs.tick(), 0));
      if (pairs.tick() <= last || (options_.diff.common && diff_ && !pairs.is_paired())) continue;
      last = pairs.tick();
      RWD_LET(goes_on, visit(pairs));
      if (!goes_on) return {};
    }
  }

  /// For logs that pass by a tolerance it also finds the largest error, which must be on the page.
  Result<> list_ticks() {
    RWD_TRY(read_again());
    std::optional<LogComparison> comparison;
    if (diff_ && !diff_->failure && options_.diff.tolerance)
      comparison.emplace(*reading_.a, *reading_.b, exact_);
    double largest = 0;
    const auto list = [&](const TickPairs& pairs) -> Result<bool> {
      ticks_.push_back(pairs.tick());
      last_ticks_ = pairs.last_read();
      if (!diff_ && !summary_.failure) summary_.failure = non_finite_in(*pairs.of(0));
      if (!comparison || !pairs.is_paired()) return true;
      RWD_TRY(comparison->compare(*pairs.of(0), *pairs.of(1)));
      if (const double error = largest_error(comparison->differences()); error > largest) {
        largest = error;
        focus_ = pairs.tick();
      }
      return true;
    };
    RWD_TRY(walk(list));
    if (focus_) {
      summary_.advice = fmt::format("The largest error is {:.3g}, at tick {}.", largest, *focus_);
    } else {
      focus_ = summary_.focus(diff_ ? &*diff_ : nullptr).tick;
    }
    if (!focus_ && summary_.failure) focus_ = ticks_.back();
    if (diff_ || !reading_.a->log()->notes().step_back) return {};
    Error refusal = *reading_.a->log()->notes().step_back;
    refusal.message += " If the game rolls back, give --rollback.";
    return refusal;
  }

  [[nodiscard]] Result<PageRequest> choose_range() const {
    const auto place_from = [&](Tick tick) {
      return std::ranges::lower_bound(ticks_, tick) - ticks_.begin();
    };
    PageRange range{
        place_from(options_.from.value_or(0)),
        std::ranges::upper_bound(ticks_, options_.to.value_or(INT64_MAX)) - ticks_.begin() - 1};
    if (range.count() < 1) {
      return fail(Reason::Usage, "no tick is in that range. The ticks go from {} to {}.",
                  ticks_.front(), ticks_.back());
    }
    const std::int64_t focus =
        std::clamp<std::int64_t>(place_from(focus_.value_or(INT64_MAX)), range.first, range.last);
    if (diff_ || options_.around) {
      const std::int64_t reach = options_.around.value_or(usual_reach);
      if (!options_.from) range.first = std::max(range.first, focus - reach);
      if (!options_.to) range.last = std::min(range.last, focus + reach);
    }
    return PageRequest{range, focus_ ? std::optional(focus) : std::nullopt,
                       (diff_ || options_.around) && !options_.from && !options_.to,
                       options_.most_bytes, [this](std::int64_t place) { return ticks_[place]; }};
  }

  Result<std::int64_t> fill(PageRange range) {
    RWD_TRY(read_again());
    content_.emplace(*reading_.a, reading_.b.get(), options_.diff);
    std::optional<LogComparison> comparison;
    if (reading_.b) comparison.emplace(*reading_.a, *reading_.b, exact_);
    bool has_compared = false;
    std::int64_t count = 0;
    const auto add = [&](const TickPairs& pairs) -> Result<bool> {
      const bool is_shown = pairs.tick() >= ticks_[range.first];
      // The logs' heads count with their first tick, whether or not that is shown.
      Result<const LogComparison*> compared = static_cast<const LogComparison*>(nullptr);
      if (pairs.is_paired() && (!std::exchange(has_compared, true) || is_shown)) {
        const Result<TickVerdict> verdict = comparison->compare(*pairs.of(0), *pairs.of(1));
        compared = verdict ? Result<const LogComparison*>(&*comparison) : verdict.error();
      }
      if (!is_shown) return true;
      RWD_TRY(content_->add(pairs, compared));
      return content_->size() <= options_.most_bytes && ++count < range.count();
    };
    RWD_TRY(walk(add));
    return count;
  }

  [[nodiscard]] Json boot_json(Tick from, Tick to) const {
    const std::array paths{files_[0].path(), files_.size() > 1 ? files_[1].path() : ""};
    Json boot =
        Json::object({{"mode", content_ ? "logs" : "summary"},
                      {"summary", summary_.json(diff_ ? &*diff_ : nullptr, options_.diff)}});
    if (!content_) return boot;
    boot.add({{"hz", 60}, {"from", from}, {"to", to}, {"opening", focus_.value_or(from)}});
    content_->add_to(boot, {file_name_among(paths[0], paths), file_name_among(paths[1], paths)},
                     last_ticks_);
    return boot;
  }

  std::span<const RunFile> files_;
  const ViewOptions& options_;
  Summary summary_;
  DiffOptions exact_;  // With no tolerance, so that the page has the real error.
  std::optional<DiffReport> diff_;
  std::vector<Tick> ticks_;  // Those that the page could show.
  std::array<Tick, 2> last_ticks_{};
  std::optional<Tick> focus_;
  Reading reading_;
  std::optional<LoggedTicks> content_;
};

}  // namespace

Report write_log_view(std::span<const RunFile> files, const std::string& output,
                      const ViewOptions& options) {
  return LogPage(files, options).write(output);
}

}  // namespace rwd
