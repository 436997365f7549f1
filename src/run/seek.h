#pragma once

#include <optional>

#include "base/fail.h"
#include "base/progress.h"

namespace rwd {

struct SeekStats {
  Tick from = 0;  ///< The keyframe, or the tick that the world was already at.
  Tick steps = 0;
};

/// Brings a world to `target`: from `here` if that is on the way and no keyframe is nearer, and
/// otherwise from the keyframe. `here` is nothing for a world that is not at a tick of this run.
///
/// `keyframe` is the tick of the nearest keyframe at or before `target`, and `restore()` restores
/// it. `step()` makes and returns the next tick, and checks it against what the run gave the first
/// time.
template <class Restore, class Step>
Result<SeekStats> seek_to(Tick target, std::optional<Tick> here, Tick keyframe, Restore restore,
                          Step step, const Progress& progress = no_progress) {
  if (!here || *here > target || *here < keyframe) {
    RWD_TRY(restore());
    here = keyframe;
  }
  SeekStats stats{*here};
  for (Tick reached = *here; reached < target; ++stats.steps) {
    RWD_LET(made, step());
    reached = made;
    RWD_TRY(progress(reached - *here, target - *here));
  }
  return stats;
}

}  // namespace rwd
