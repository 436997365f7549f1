#pragma once

// Recordings from a game whose Box2D is not the one that this program was built on.

#include <string>

#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// Whether it is this program's version of Box2D, with the same settings, maths and edits.
[[nodiscard]] bool is_own_build(const Fingerprint& fingerprint);

/// Which build it is and how to get a program of that build, as further lines of a message.
/// Empty for this build.
[[nodiscard]] std::string advice_on_build(const Fingerprint& fingerprint);

}  // namespace rwd
