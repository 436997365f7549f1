#pragma once

// Whether what a recording holds is safe to hand to this Box2D.

#include "file/recording.h"

namespace rwd {

/// Fails with `bad_input` for Box2D 3, and with `fingerprint` if the recording's shapes may not fit
/// this Box2D. Another version or other maths can still be tried, since every digest is checked.
Result<> check_playable(const Recording& recording);

/// Both fail with `damaged` or `limit`.
Result<> check_scene(const Scene& scene);
Result<> check_commands(const Input& input);

/// For a scene or commands from this recording. What another build allows may be a flaw here.
Result<> blame_flaw(const Recording& recording, const Result<>& checked);

}  // namespace rwd
