#pragma once

#include <string>

#include "rwd/core/result.h"

namespace rwd::cli {

/// Beside this program in a build, or in the library folder of an installation.
[[nodiscard]] Result<std::string> find_preload();

}  // namespace rwd::cli
