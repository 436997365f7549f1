#pragma once

#include <string>

#include "rwd/result.h"

namespace rwd::cli {

/// One of the libraries that go into a user's program. They are beside this program in a build, and
/// in the library folder of an installation.
[[nodiscard]] Result<std::string> find_module(const char* name);

/// The one that records. Its recorder must be there too.
[[nodiscard]] Result<std::string> find_preload();

}  // namespace rwd::cli
