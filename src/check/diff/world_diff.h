#pragma once

#include "check/diff/diff.h"

namespace rwd {

/// Both sides must be recordings.
DiffReport diff_recordings(Run& a, Run& b, const DiffOptions& options);

}  // namespace rwd
