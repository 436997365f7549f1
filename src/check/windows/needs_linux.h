#pragma once

#include "base/fail.h"

namespace rwd {

[[nodiscard]] inline Error needs_linux(std::string_view what) {
  return fail(Reason::Usage, "{} needs Linux, and this rewind-cli is for Windows.", what);
}

}  // namespace rwd
