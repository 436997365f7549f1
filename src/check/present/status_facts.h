#pragma once

#include "rwd/timeline.h"

namespace rwd {

/// A status as the console and the server give it.
[[nodiscard]] Facts facts_of(const TimelineStatus& status);

/// One word for why a timeline's call failed.
[[nodiscard]] std::string why_of(const Error& error);

}  // namespace rwd
