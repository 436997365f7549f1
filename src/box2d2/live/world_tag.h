#pragma once

// What Rewind leaves in a b2World. It dies with the world, so a new world at the same address does
// not have it, and any copy of this library in the process can read it.

#include <cstdint>

#include "base/id.h"

class b2Joint;
class b2World;

namespace rwd {

struct SideNote;

struct WorldTag {
  Serial serial = 0;            ///< The world's own, once a snapshot has needed it.
  Serial last_guest = 0;        ///< The last snapshot of another world that was restored here.
  std::uint32_t restores = 0;   ///< By anyone.
  std::uint32_t rollbacks = 0;  ///< Restores by which a ring has gone back.
  std::uint32_t forgotten = 0;  ///< Calls of `forget`.
  std::uint32_t step_time_stamp = 0;  ///< See between_steps.cpp.
  SideNote* notes = nullptr;          ///< See identity/side_notes.h.
  std::uint64_t next_note = 1;
  std::uint64_t oldest_note = 1;
  b2Joint* sentinel = nullptr;  ///< See identity/serial.cpp.
};

/// Tags the world if it has no tag yet.
[[nodiscard]] WorldTag& tag_of(b2World& world);

/// For a world that Rewind makes for its own use, so that the preload does not record it.
void tag_as_internal(b2World& world);
[[nodiscard]] bool is_internal(const b2World& world);

/// Between steps: whether one has solved anything since the trace was last wiped.
[[nodiscard]] bool has_trace_of_step(const b2World& world);
void wipe_trace_of_step(b2World& world);

/// Counts a restore, which also takes back the steps before it.
void note_restore(b2World& world);

}  // namespace rwd
