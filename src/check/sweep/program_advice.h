#pragma once

#include "check/program/program_interleaving.h"

namespace rwd {

/// What a failure under that interleaving usually means, and what to do about it.
[[nodiscard]] std::string_view usual_cause(ProgramInterleaving interleaving, Reason reason);

}  // namespace rwd
