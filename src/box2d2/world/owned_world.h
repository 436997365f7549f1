#pragma once

#include <vector>

#include "box2d2/live/engine.h"
#include "box2d2/live/object_ids.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/world/touches.h"
#include "schema/input.h"

namespace rwd {

/// A Box2D world together with Rewind's own part of its state: what commands act on.
struct OwnedWorld {
  OwnedWorld() { tag_as_internal(world); }

  b2World world{b2Vec2_zero};
  ObjectIds ids;
  Settings settings;
  Id first_spawned = 0;
  std::vector<ParkedRow> parked;  ///< By id.

  /// The last `freeze` or `unfreeze` of each body in this tick, by id. Empty between ticks.
  struct FreezeRequest {
    Id id;
    bool frozen;
  };
  std::vector<FreezeRequest> freeze_requests;

  TouchListener touches{world, ids};
};

/// Applies any command but `switch_preset`. Returns false if it had to be skipped.
bool apply_command(OwnedWorld& owned, const Command& command);

/// Freezes and unfreezes as the tick's commands asked.
void settle_freezes(OwnedWorld& owned);

}  // namespace rwd
