#pragma once

#include "check/diff/diff.h"
#include "log/forms/text_lines.h"

namespace rwd {

/// Compares two files line by line. Their line endings and encodings do not count, nor do empty
/// lines at their ends.
DiffReport diff_text(TextLines& a, TextLines& b, const DiffOptions& options);

}  // namespace rwd
