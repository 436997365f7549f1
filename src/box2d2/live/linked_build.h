#pragma once

// Which Box2D this is. Rewind reads Box2D's private members, so the library that a program links
// must be the one whose headers Rewind was compiled with.

#include <string>
#include <string_view>

#include "rwd/result.h"

class b2World;

namespace rwd {

/// That of the headers.
[[nodiscard]] std::string_view box2d_version();

/// How the linked library does not fit the headers, such as "its b2_maxPolygonVertices is 12, not
/// 8". Empty if it fits. Only the first call costs anything.
[[nodiscard]] const std::string& linked_box2d_difference();

/// Fails with `other_box2d` if there is such a difference. Nothing of Box2D's may be used then.
Result<> check_linked_box2d();

/// After that has passed. Fails with `other_box2d` if another copy of Box2D has made the world.
Result<> check_made_by_linked_box2d(const b2World& world);

}  // namespace rwd
