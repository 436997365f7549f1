#include "check/sweep/run_diff.h"

#include <map>

#include "base/text.h"
#include "check/recordings/open_run.h"
#include "log/log_run.h"

namespace rwd {
namespace {

/// Among more worlds than this, one that fails is not tried with other partners.
constexpr std::size_t most_worlds_to_try = 16;

Report diff_partners(const RunFiles& a, const RunFiles& b, WorldPair worlds,
                     const DiffOptions& options) {
  Report report = diff(a[worlds.a], b[worlds.b], options);
  if (!report.failure || std::max(a.size(), b.size()) == 1) return report;
  const bool has_one_number = worlds.a == worlds.b;
  report.failure = within(
      has_one_number ? fmt::format("world {}", worlds.a + 1)
                     : fmt::format("world {} of a, which is {} of b", worlds.a + 1, worlds.b + 1),
      *report.failure);
  report.failure->facts.emplace_back("world", worlds.a + 1);
  if (!has_one_number) report.failure->facts.emplace_back("world_b", worlds.b + 1);
  return report;
}

/// Hashes cover the bodies that a filter leaves out, so under one they may pair the wrong worlds.
/// Gives the first pair the partner that it passes with, if a later pair has that.
std::optional<Report> swap_partners(const RunFiles& a, const RunFiles& b,
                                    std::span<WorldPair> pairs, const DiffOptions& options) {
  if (options.filter.is_empty() || pairs.size() > most_worlds_to_try) return std::nullopt;
  for (WorldPair& other : pairs.subspan(1)) {
    Report report = diff_partners(a, b, {pairs[0].a, other.b}, options);
    if (report.failure) continue;
    std::swap(pairs[0].b, other.b);
    return report;
  }
  return std::nullopt;
}

/// The end of a crashed program's log may be cut anywhere, and so proves no divergence.
bool goes_on_after(const std::string& path, const Error& divergence, const DiffOptions& options) {
  const Result<std::unique_ptr<Run>> run = open_run(path, options.logs);
  LogRun* log = run ? (*run)->log() : nullptr;
  if (log == nullptr) return static_cast<bool>(run);
  if (log->is_text()) {
    const std::int64_t number = parse_integer(value_in(divergence.facts, "line")).value_or(0);
    for (TextLines& lines = log->lines(); lines.line() < number;)
      if (!lines.next()) return false;
    return !log->lines().lacks_ending();
  }
  const std::optional<Tick> tick = parse_integer(value_in(divergence.facts, "tick"));
  for (auto link = log->next(); link && *link; link = log->next())
    if ((*link)->tick > tick) return true;
  return false;
}

}  // namespace

RunDifference diff_runs(const RunFiles& a, const RunFiles& b, const DiffOptions& options) {
  Result<std::vector<WorldPair>> pairs = pair_worlds(a, b, options.progress);
  if (!pairs) return {pairs.error()};
  // The report of all worlds must not depend on their order.
  std::multimap<std::string, Report> by_chain;
  for (std::span<WorldPair> left = *pairs; !left.empty(); left = left.subspan(1)) {
    Report report = diff_partners(a, b, left[0], options);
    if (report.failure) report = swap_partners(a, b, left, options).value_or(report);
    if (report.failure) return {std::move(report), left[0]};
    by_chain.emplace(value_in(report.facts, "chain"), report);
  }
  if (a.size() != b.size()) {
    return {with_facts(fail(Reason::Length, "{} (a) stepped {} worlds, and {} (b) stepped {}.",
                            options.names[0], a.size(), options.names[1], b.size()),
                       {{"worlds_a", a.size()}, {"worlds_b", b.size()}})};
  }
  Report all = by_chain.begin()->second;
  if (a.size() > 1) {
    std::uint64_t chain = 0;
    for (const auto& [own, report] : by_chain) chain = hash(std::as_bytes(std::span(own)), chain);
    std::ranges::find(all.facts, "chain", &Fact::key)->value = hex_text(chain);
    all.facts.emplace_back("worlds", a.size());
  }
  return {std::move(all)};
}

std::optional<RunDifference> find_early_divergence(const RunFiles& a, const RunFiles& b,
                                                   DiffOptions options) {
  options.common = true;
  const Result<std::vector<WorldPair>> pairs = pair_worlds(a, b, options.progress);
  if (!pairs) return std::nullopt;
  for (const WorldPair worlds : *pairs) {
    Report report = diff_partners(a, b, worlds, options);
    if (!report.failure ||
        (report.failure->reason != Reason::Diverged && report.failure->reason != Reason::NonFinite))
      continue;
    if (goes_on_after(a[worlds.a], *report.failure, options) &&
        goes_on_after(b[worlds.b], *report.failure, options))
      return RunDifference{std::move(report), worlds};
  }
  return std::nullopt;
}

}  // namespace rwd
