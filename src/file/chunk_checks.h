#pragma once

// Whether what a chunk holds is safe to hand to Box2D. A right checksum does not prove that.

#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// A scene can only be judged by the Box2D that it is for.
enum class Scenes : bool { Skip, Check };

Result<> check_block(const TickBlock& block, Scenes scenes = Scenes::Check);
Result<> check_input(const Input& input, Scenes scenes = Scenes::Check);
Result<> check_keyframe(const Keyframe& keyframe, Tick expected);

/// Leaves the scene of another build to `check_playable`.
Result<> check_header(const Header& header);

}  // namespace rwd
