#pragma once

// Which Box2D this is. Rewind reads Box2D's private members, so the library that a program links
// must be the one whose headers Rewind was compiled with.

#include <string>
#include <string_view>

#include "rwd/result.h"

namespace rwd {

/// That of the headers.
[[nodiscard]] std::string_view box2d_version();

/// How the linked library does not fit the headers, such as "its b2_maxPolygonVertices is 12, not
/// 8". Empty if it fits. Only the first call costs anything.
[[nodiscard]] const std::string& linked_box2d_difference();

/// Fails with `other_box2d` if there is such a difference. Nothing of Box2D's may be used then.
Result<> check_linked_box2d();

}  // namespace rwd
