#pragma once

// What the sync test looks for. Both fail with `diverged`.

#include "snapshot/ring.h"

namespace rwd {

Result<> check_same_tick(const SavedTick& first, const SavedTick& again);

/// Once the ring has gone back from `present` to `from`, and the game's `load` has left the objects
/// as `now`. The later ticks must still be saved.
Result<> check_user_data_is_back(const KeyframeStore<SavedTick>& saved, Tick from, Tick present,
                                 const Identities& now);

}  // namespace rwd
