#pragma once

// How the arguments of the C interface stand for those of C++, on each engine.

#include <bit>

#include "rwd/capture.h"

#include "c/call.h"

namespace rwd::c {

#if RWD_BOX2D == 3

inline Result<> check_given(b2WorldId /*world*/, const char* /*name*/) { return {}; }
inline Result<> check_given(rwd_object object, const char* name) {
  return check_given(object.body.index1 != 0 ? &object : nullptr, name);
}

inline WorldRef world_of(rwd_world world) { return world; }
inline rwd_body as_argument(b2BodyId body) { return body; }
rwd_object as_object(auto handle) { return std::bit_cast<rwd_object>(handle); }
inline const auto& shapes_in(const Changes& changes) { return changes.shapes; }
inline constexpr rwd_kind kind_of_shapes = RWD_SHAPE;

#else

inline WorldRef world_of(rwd_world world) { return *world; }
inline rwd_body as_argument(const b2Body& body) { return &body; }
auto* as_object(auto* address) { return address; }
inline const auto& shapes_in(const Changes& changes) { return changes.fixtures; }
inline constexpr rwd_kind kind_of_shapes = RWD_FIXTURE;

#endif

}  // namespace rwd::c
