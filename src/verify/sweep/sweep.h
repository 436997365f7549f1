#pragma once

#include "verify/sweep/trial.h"

namespace rwd {

struct SweepOptions {
  std::vector<std::uint64_t> seeds{};
  std::vector<Interleaving> interleavings = exact_interleavings();
  RunOptions run{};        ///< All but its interleaving.
  std::int64_t shard = 1;  ///< From 1 to `shards`.
  std::int64_t shards = 1;
  std::string failures_folder{};
  WorkerOptions workers{};
  /// How the user named these two, for the commands that reproduce failures.
  std::string program = "rewind-cli";
  std::string source{};
};

/// Holds each seed's runs against a `tight` run of that seed. There is one finding for each run.
Report sweep(const Scenario& scenario, const SweepOptions& options);

}  // namespace rwd
