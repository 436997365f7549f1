#pragma once

// Whether what a chunk holds is consistent. A right checksum does not prove that.

#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

Result<> check_header(const Header& header);
Result<> check_begun_step(const TimedInput& step, Tick last_tick);
Result<> check_block(const TickBlock& block);
Result<> check_input(const Input& input);

/// The polygons may have as many vertices as the build that made the file allows.
Result<> check_keyframe(const Keyframe& keyframe, Tick expected, const Header& header);

}  // namespace rwd
