#pragma once

#include <array>

#include "snapshot/base/progress.h"
#include "verify/diff/chain.h"

namespace rwd {

/// What was found of one tick that both sides have.
struct TickVerdict {
  std::array<std::uint64_t, 2> digests{};
  bool differs = false;
  bool blobs_differ = false;
};

using CompareTick = std::function<Result<TickVerdict>(const Link& a, const Link& b)>;

/// How far two chains agree, on the ticks that both have.
struct Agreement {
  /// The first tick that differs.
  struct End {
    Tick tick = 0;
    TickVerdict verdict{};
  };

  Tick count = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t chain = 0;
  std::optional<End> end{};
  std::array<Tick, 2> last_read{-1, -1};  ///< With no `end`, each side's last tick.
  Tick unpaired = 0;                      ///< How many ticks only one side has.
  Tick first_unpaired = 0;
};

Result<Agreement> read_while_equal(Chain& a, Chain& b, const CompareTick& compare,
                                   const Progress& progress);

}  // namespace rwd
