#pragma once

#include "check/recordings/replay.h"
#include "file/recording.h"

namespace rwd {

/// What `replay` can do for Box2D 3: checks that the stored changes give every digest and keyframe.
[[nodiscard]] Report follow_recording(const Recording& recording, Tick target,
                                      const ReplayOptions& options);

}  // namespace rwd
