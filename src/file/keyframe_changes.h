#pragma once

// Most keyframes are stored as their changes from an earlier, whole one: their base.

#include "box2d2/state/state_delta.h"
#include "file/stored_state.h"
#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// What to store of a keyframe. `scratch` is for its memory.
[[nodiscard]] Keyframe changes_from(const Keyframe& base, Tick tick, StoredState state,
                                    const Notes& notes, StateDelta& scratch);

/// Makes a keyframe that has `changes` whole. Neither it nor the base need have been validated, and
/// the result has not been.
Result<> make_whole(Keyframe& keyframe, Keyframe base);

}  // namespace rwd
