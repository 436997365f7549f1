#pragma once

// Poses are most of a game's file. They have chunks of their own, so that only what draws a tick
// has to decode them.

#include "file/framing.h"
#include "schema/recording.h"

namespace rwd {

/// Appends a block's chunk to `out`, and with `poses` that of its poses, which it takes out of the
/// steps. `scratch` is for its memory.
Result<> append_block(TickBlock& block, bool poses, PoseBlock& scratch, Buffer& out);

/// Gives the steps of the block at `offset` their poses back.
Result<> read_poses(const File& file, std::uint64_t offset, TickBlock& block);

}  // namespace rwd
