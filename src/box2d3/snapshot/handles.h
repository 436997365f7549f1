#pragma once

// Between Box2D 3's public handles and Rewind's slots. box2d3/game defines these, so that all else
// compiles without Box2D 3.

#include "rwd/rollback.h"

#include "box2d3/live/objects.h"

namespace rwd {
struct RecorderOptions;
}

namespace rwd::box2d3 {

[[nodiscard]] WorldHandle handle_of(WorldRef world);
[[nodiscard]] bool allows_workers(const RollbackOptions& options);

/// `origin` is the world that the saved state came from. From bytes it is null.
void list_changes(const Restored& restored, WorldHandle world, WorldHandle origin,
                  Changes& changes);

/// Asks `name_body`, if that body still exists.
[[nodiscard]] std::string ask_name(const RecorderOptions& options, WorldHandle world,
                                   std::size_t slot, std::uint16_t generation);

}  // namespace rwd::box2d3
