#pragma once

#include <span>

#include "base/id.h"
#include "rwd/result.h"
#include "schema/basic.h"
#include "schema/poses.h"

namespace rwd {

/// `last_id` is that of the step's change before this one, or 0.
[[nodiscard]] PoseChange change_between(const Pose& old, const Pose& now, Id last_id);

/// For the changes of one step, and poses in id order. Fails with `damaged` if they do not fit.
Result<> apply_changes(std::span<const PoseChange> changes, std::span<Pose> poses);

}  // namespace rwd
