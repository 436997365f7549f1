#pragma once

#include "box2d2/live/foreground.h"
#include "box2d2/live/object_ids.h"

class b2World;

namespace rwd {

/// Makes the world, empty or not, equal to a captured or validated state. Objects whose ids are in
/// the state keep their addresses and user data, and so do contacts; the rest are destroyed, and
/// missing ones are made. No listener hears of it.
void restore_state(b2World& world, ObjectIds& ids, const State& state);

/// For a world that has the state's joints, and its `old` bodies with all their fixtures. All that
/// lies outside of the part must be as in the state already.
void restore_young(b2World& world, ObjectIds& ids, const State& state, Unmoved old,
                   const Part& part);

/// The same for a world that has all of the state's objects.
void overwrite_state(b2World& world, const ObjectIds& ids, const State& state, const Part& part);

}  // namespace rwd
