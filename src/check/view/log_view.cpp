#include "check/view/log_view.h"

#include <cmath>

#include "base/text.h"
#include "check/diff/log_comparison.h"
#include "check/recordings/open_run.h"
#include "check/view/drawing.h"
#include "file/output_file.h"
#include "run/compare/value_table.h"

namespace rwd {
namespace {

/// On each side of the failure, unless a range is given.
constexpr Tick usual_reach = 300;

/// Infinite for a difference that is not between two numbers.
double error_of(const LogDifference& difference) {
  const auto& numbers = difference.gap.numbers;
  return numbers ? std::abs(numbers->a - numbers->b) : INFINITY;
}

/// The first difference leads, as in `diff`, and the rest follow by their size.
Json tick_json(Tick tick, std::vector<LogDifference> differences) {
  // A flag that differs must not hide the curve of the numbers.
  std::optional<double> largest;
  for (const LogDifference& difference : differences) {
    if (difference.gap.numbers) largest = std::max(largest.value_or(0), error_of(difference));
  }
  if (!differences.empty())
    std::ranges::stable_sort(std::span(differences).subspan(1), std::greater(), error_of);
  std::vector<Json> rows(std::min(differences.size(), most_rows));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Facts facts = differences[i].facts();
    std::array<std::string, 6> cells{"body", "name", "field", "a", "b", "ulps"};
    for (std::string& cell : cells) cell = value_in(facts, cell);
    rows[i] = Json::array_of(cells, Json::tight);
  }
  return Json::object(
      {{"tick", tick},
       {"error", static_cast<float>(largest.value_or(differences.empty() ? 0 : INFINITY))},
       {"count", differences.size()},
       {"rows", Json::array(rows, Json::tight)}});
}

struct LoggedTicks {
  std::vector<Json> ticks;
  Tick from = 0;
  Tick to = 0;
};

/// Goes on past the first difference, as far as the logs can be read.
Result<LoggedTicks> compare_range(const std::string& path, Tick from, Tick to,
                                  const ViewOptions& options) {
  RWD_LET(a, open_run(path, options.diff.logs));
  RWD_LET(b, open_run(options.against, options.diff.logs));
  LoggedTicks found;
  if (a->is_text() || b->is_text()) return found;
  LogComparison logs(*a, *b, options.diff);
  std::size_t size = 0;
  const CompareTick note = [&](const RunTick& link_a,
                               const RunTick& link_b) -> Result<TickVerdict> {
    const Tick tick = link_a.tick;
    if (tick < from || tick > to) return TickVerdict{.differs = tick > to};
    RWD_TRY(logs.compare(link_a, link_b));
    if (found.ticks.empty()) found.from = tick;
    found.to = tick;
    size += found.ticks.emplace_back(tick_json(tick, logs.differences().all)).text().size();
    return TickVerdict{.differs = size > options.most_bytes};
  };
  const Result<Agreement> read = read_while_equal(*a, *b, note, options.progress);
  if (!read && (found.ticks.empty() || read.error().reason == Reason::Interrupted))
    return read.error();
  if (found.ticks.empty()) return fail(Reason::Usage, "the two sides share no tick in the range.");
  return found;
}

}  // namespace

Facts diff_facts(const DiffReport& diff) {
  const bool has_diverged = diff.failure && diff.failure->reason != Reason::Length;
  const std::optional<Tick> tick = has_diverged ? diff.focus.tick : std::nullopt;
  return {tick ? Fact("diverged_tick", *tick) : Fact("diverged_tick", "none"),
          {"diff", diff.failure ? name_of(diff.failure->reason) : "pass"}};
}

Report write_log_view(const std::string& path, const std::string& output,
                      const ViewOptions& options) {
  std::optional<DiffReport> found;
  LoggedTicks logged;
  if (!options.against.empty()) {
    found = diff(path, options.against, options.diff);
    if (found->failure && !is_verdict(found->failure->reason)) return *found->failure;
    const Tick middle = options.summary.focus(&*found).tick.value_or(
        parse_integer(value_in(found->facts, "last_tick")).value_or(0));
    const Tick from =
        options.from.value_or(std::min(middle, options.to.value_or(middle)) - usual_reach);
    RWD_LET(ticks, compare_range(
                       path, from,
                       options.to.value_or(
                           std::min(std::max(middle, from), INT64_MAX - usual_reach) + usual_reach),
                       options));
    logged = std::move(ticks);
  }
  const std::string page = viewer_page(Json::object(
      {{"mode", "logs"},
       {"from", logged.from},
       {"to", logged.to},
       {"names", found ? Json::array_of(side_names(path, options.against)) : Json::array({})},
       {"summary", options.summary.json(found ? &*found : nullptr, options.diff)},
       {"ticks", Json::array(logged.ticks, Json::one_a_line)}}));
  RWD_TRY(write_text(output, page));
  Report report = Facts{{"from", logged.from},
                        {"to", logged.to},
                        {"frames", logged.ticks.size()},
                        {"bytes", page.size()}};
  if (found) append(report.facts, diff_facts(*found));
  return report;
}

}  // namespace rwd
