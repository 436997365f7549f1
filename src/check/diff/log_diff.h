#pragma once

#include "check/diff/diff.h"

namespace rwd {

/// One side must be a log in a known form, and the other is that too, or a recording.
Report diff_logs(Chain& a, Chain& b, const DiffOptions& options);

}  // namespace rwd
