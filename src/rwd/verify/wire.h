#pragma once

#include "rwd/core/report.h"
#include "rwd/schema/worker.h"

namespace rwd {

/// Carries a report's facts and failure to another process.
[[nodiscard]] Message to_message(const Report& report);
[[nodiscard]] Report report_in(const Message& message);

}  // namespace rwd
