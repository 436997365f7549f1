#include "check/sweep/trial.h"

#include "base/fail.h"
#include "base/text.h"

namespace rwd {
namespace {

std::string source_word(const std::string& source) {
  return shell_word(source.starts_with('-') ? "./" + source : source);
}

std::string run_words(Tick ticks, const RunOptions& options) {
  const std::string words = fmt::format("{} --ticks {}", name_of(options.interleaving), ticks);
  return options.interleaving == Interleaving::Rollback
             ? fmt::format("{} --rollback-ticks {}", words, options.rollback_ticks)
             : words;
}

}  // namespace

TaskResult run_for_digests(const Scenario& scenario, const RunOptions& options,
                           const Progress& alive) {
  DigestSink sink(alive, scenario.ticks);
  RunCounters counters;
  const Result<> ran = run_scenario(scenario, options, sink, counters);
  TaskResult result{counters.facts(), std::move(sink.digests)};
  if (sink.checksum) result.report.facts.emplace_back("checksum", hex_text(*sink.checksum));
  if (!ran) result.report.failure = ran.error();
  result.failed_tick = counters.unrepeatable_tick.value_or(std::ssize(result.digests));
  if (ran && counters.unmet) {
    result.report.failure = counters.unmet;
    result.failed_tick = counters.unmet_tick;
  }
  return result;
}

std::optional<RunFailure> judge(const TaskResult& reference, const TaskResult& run) {
  const auto [ours, theirs] = std::ranges::mismatch(reference.digests, run.digests);
  if (ours != reference.digests.end() && theirs != run.digests.end()) {
    const Tick tick = ours - reference.digests.begin();
    const Error error = fail(Reason::Diverged, "it differs from the tight run at tick {}.", tick);
    return RunFailure{with_facts(error, {{"tick", tick}}), tick};
  }
  if (run.report.failure) return RunFailure{*run.report.failure, run.failed_tick};
  if (reference.report.failure)
    return RunFailure{within("the tight run", *reference.report.failure), reference.failed_tick};
  return std::nullopt;
}

std::optional<RunFailure> judge_last_states(const TaskResult& reference, const TaskResult& run) {
  if (value_in(reference.report.facts, "checksum") == value_in(run.report.facts, "checksum"))
    return std::nullopt;
  const Tick tick = std::ssize(run.digests) - 1;
  const Error error =
      fail(Reason::Diverged, "its hidden state differs from the tight run's at tick {}.", tick);
  return RunFailure{with_facts(error, {{"tick", tick}}), tick};
}

std::uint64_t chain_of(std::span<const std::uint64_t> digests) {
  std::uint64_t chain = 0;
  for (const std::uint64_t digest : digests) chain = extend_chain(chain, digest);
  return chain;
}

std::string reproduce_command(const std::string& program, const std::string& source,
                              std::uint64_t seed, Tick ticks, const RunOptions& options) {
  return fmt::format("{} sweep {} --seeds {} --interleavings {}", shell_word(program),
                     source_word(source), seed, run_words(ticks, options));
}

std::string minimize_command(const std::string& program, const std::string& source,
                             std::uint64_t seed, Tick ticks, const RunOptions& options) {
  return fmt::format("{} minimize {} --seed {} --interleaving {} -o small.toml",
                     shell_word(program), source_word(source), seed, run_words(ticks, options));
}

}  // namespace rwd
