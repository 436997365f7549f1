#pragma once

#include "verify/program/circumstance.h"

namespace rwd {

/// What a failure under that interleaving usually means, and what to do about it.
[[nodiscard]] std::string_view usual_cause(Circumstance circumstance, Reason reason);

}  // namespace rwd
