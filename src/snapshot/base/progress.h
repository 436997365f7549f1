#pragma once

#include <cstdint>
#include <functional>

#include "rwd/core/result.h"

namespace rwd {

/// Hears how far long work has come, and may stop it by failing.
using Progress = std::function<Result<>(std::int64_t done, std::int64_t total)>;

inline Result<> no_progress(std::int64_t /*done*/, std::int64_t /*total*/) { return {}; }

}  // namespace rwd
