#pragma once

#include "verify/diff/chain.h"
#include "verify/diff/filtered_digests.h"

namespace rwd {

/// How far two chains agree, on the ticks that both have.
struct Agreement {
  /// The first tick whose digests or blobs differ.
  struct End {
    Tick tick = 0;
    std::array<std::uint64_t, 2> digests{};
    bool blobs_differ = false;
  };

  Tick count = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t chain = 0;
  std::optional<End> end{};
  std::array<Tick, 2> last_read{-1, -1};  ///< With no `end`, each side's last tick.
};

/// If there are `filtered` digests, they take the place of the stored ones.
Result<Agreement> read_while_equal(Chain& a, Chain& b, FilteredDigests* filtered,
                                   const Progress& progress);

}  // namespace rwd
