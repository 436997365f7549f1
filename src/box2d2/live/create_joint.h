#pragma once

#include "box2d2/live/object_ids.h"

class b2World;

namespace rwd {

/// The joint's bodies, and a gear's joints, must be in `ids`. The new joint is not added there.
[[nodiscard]] b2Joint* create_joint(b2World& world, const ObjectIds& ids, const JointDef& def);

}  // namespace rwd
