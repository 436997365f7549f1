#pragma once

// Edits that break the promise of `fixed_scenery`.

#include "box2d2/state/compare.h"
#include "box2d2/state/state_delta.h"

namespace rwd {

/// One among the changes that have led to `now`, and that `undo` would take back.
[[nodiscard]] std::optional<Difference> scenery_edit_in(const State& now, const StateDelta& undo);

}  // namespace rwd
