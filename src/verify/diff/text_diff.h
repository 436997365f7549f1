#pragma once

#include "verify/diff/diff.h"
#include "verify/diff/logs/text_lines.h"

namespace rwd {

/// Compares two files line by line. Their line endings and encodings do not count, nor do empty
/// lines at their ends.
Report diff_text(TextLines& a, TextLines& b, const DiffOptions& options);

}  // namespace rwd
