#pragma once

#include "rwd/core/result.h"

namespace rwd {

/// Whether the Box2D library that holds `address`, which this process calls, is the version that
/// Rewind was built for, with the stock layout. Safe to ask of any other.
Result<> check_loaded_box2d(const void* address);

}  // namespace rwd
