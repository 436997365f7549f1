#pragma once

#include "schema/recording.h"

namespace rwd {

/// The constants that the linked Box2D was compiled with, to three digits. Rewind's own headers may
/// be those of another copy, as when it is preloaded, so small experiments find them.
[[nodiscard]] Tuning measure_tuning();

}  // namespace rwd
