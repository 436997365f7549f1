#pragma once

#include "log/forms/log_record.h"

namespace rwd {

/// Adds each value of a JSON object, named by its path. It also takes the NaN and Infinity that
/// Python writes.
Result<> add_json_cells(std::string_view object, Cells& cells);

}  // namespace rwd
