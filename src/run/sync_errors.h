#pragma once

// What the sync test and the check of fixed scenery say, on any engine.

#include "run/difference.h"

namespace rwd {

[[nodiscard]] Error came_out_differently(Tick tick, const Difference& difference);
[[nodiscard]] Error user_data_not_put_back(Tick tick, const Difference& difference);
[[nodiscard]] Error scenery_was_edited(Reason reason, Tick tick, const Difference& edit);

/// For a comparison of two snapshots.
[[nodiscard]] Result<> as_verdict(const std::optional<Difference>& difference);

}  // namespace rwd
