#pragma once

#include "check/sweep/run_files.h"

namespace rwd {

/// Positions among two runs' files.
struct WorldPair {
  std::size_t a = 0;
  std::size_t b = 0;
};

/// Pairs each world with the one that it agrees with for longest. A world's number says only which
/// stepped first, and threads race for that. The pairs are in the order of a.
[[nodiscard]] Result<std::vector<WorldPair>> pair_worlds(const RunFiles& a, const RunFiles& b,
                                                         const Progress& progress);

}  // namespace rwd
