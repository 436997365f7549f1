#pragma once

#include "rwd/result.h"
#include "schema/state.h"

namespace rwd {

/// The part of `validate` that covers the broad phase and the contacts that point into it. The
/// state's bodies and fixtures must already have passed.
Result<> validate_tree(const State& state);

}  // namespace rwd
