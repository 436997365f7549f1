#pragma once

namespace rwd {

/// Null if the Box2D 2.4.1 that this process calls has the layout that Rewind was compiled for.
/// Otherwise the name of something that differs, such as "b2BodyUserData".
[[nodiscard]] const char* find_changed_layout();

}  // namespace rwd
