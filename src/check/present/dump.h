#pragma once

#include "check/present/json.h"
#include "run/frame.h"

namespace rwd {

/// A frame that has its figures as a JSON document, one body a line. Its floats read back to the
/// same bits.
[[nodiscard]] Json dump_json(const Frame& frame);

}  // namespace rwd
