#pragma once

#include "check/present/report.h"
#include "schema/worker.h"

namespace rwd {

/// Carries a report's facts and failure to another process.
[[nodiscard]] WireMessage to_message(const Report& report);
[[nodiscard]] Report report_in(const WireMessage& message);

}  // namespace rwd
