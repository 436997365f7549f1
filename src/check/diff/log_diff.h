#pragma once

#include "check/diff/diff.h"

namespace rwd {

/// One side must be a log in a known form, and the other is that too, or a recording.
DiffReport diff_logs(Run& a, Run& b, const DiffOptions& options);

}  // namespace rwd
