#pragma once

#include <span>

#include "base/id.h"
#include "rwd/result.h"
#include "schema/basic.h"
#include "schema/poses.h"

namespace rwd {

/// All that a step makes of a body and a file stores. With the sleep timer, a reader can tell when
/// a game has kept a body awake.
struct BodyMotion {
  Pose pose;
  float sleep_time = 0;
};

/// `last_id` is that of the step's change before this one, or 0.
[[nodiscard]] PoseChange change_between(const BodyMotion& old, const BodyMotion& now, Id last_id);

/// The body that the change is for.
[[nodiscard]] Id id_after(Id last_id, const PoseChange& change);

/// Fails with `damaged` if the result is no pose.
Result<> apply_change(const PoseChange& change, BodyMotion& body);

/// For the changes of one step, and bodies in id order. Fails with `damaged` if they do not fit.
Result<> apply_changes(std::span<const PoseChange> changes, std::span<BodyMotion> bodies);

}  // namespace rwd
