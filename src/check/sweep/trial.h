#pragma once

// A run of one interleaving, held against a `tight` run of the same scenario.

#include "check/process/workers.h"
#include "check/scenario_run/interleaving.h"

namespace rwd {

/// A run's digests, as far as it got. The facts are its counters, and the checksum of its
/// last tick.
[[nodiscard]] TaskResult run_for_digests(const Scenario& scenario, const RunOptions& options,
                                         const Progress& alive);

struct RunFailure {
  Error error;
  Tick tick = 0;
};

/// The first thing that went wrong: a differing digest, or a failure of either run.
[[nodiscard]] std::optional<RunFailure> judge(const TaskResult& reference, const TaskResult& run);

/// For two runs that `judge` has passed: whether they end in different hidden states.
[[nodiscard]] std::optional<RunFailure> judge_last_states(const TaskResult& reference,
                                                          const TaskResult& run);

[[nodiscard]] std::uint64_t chain_of(std::span<const std::uint64_t> digests);

/// The `sweep` command that repeats one run.
[[nodiscard]] std::string reproduce_command(const std::string& program, const std::string& source,
                                            std::uint64_t seed, Tick ticks,
                                            const RunOptions& options);

/// The `minimize` command that shrinks its failure.
[[nodiscard]] std::string minimize_command(const std::string& program, const std::string& source,
                                           std::uint64_t seed, Tick ticks,
                                           const RunOptions& options);

}  // namespace rwd
