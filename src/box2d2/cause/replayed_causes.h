#pragma once

#include "box2d2/cause/run_pair.h"

namespace rwd {

struct HiddenSearch {
  std::optional<Tick> tick{};
  /// The first tick that only a replay could have judged, and to which a side does not replay.
  std::optional<Tick> unjudged{};
};

/// The first tick up to `last` at which the files prove that the whole states differ. A game's
/// recording has a hash for each tick. A scenario's shows it at a keyframe, or after an input.
Result<HiddenSearch> find_hidden_tick(RunPair& runs, Tick last, const Progress& progress);

}  // namespace rwd
