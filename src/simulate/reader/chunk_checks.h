#pragma once

// Whether what a chunk holds is safe to hand to Box2D. A right checksum does not prove that.

#include "rwd/core/result.h"
#include "schema/recording.h"

namespace rwd {

Result<> check_block(const TickBlock& block);
Result<> check_input(const Input& input);
Result<> check_header(const Header& header);
Result<> check_keyframe(const Keyframe& keyframe, Tick expected);

}  // namespace rwd
