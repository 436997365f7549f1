#pragma once

// A game creates and destroys Box2D's objects without telling Rewind, and Box2D gives a new object
// the address of the one just destroyed. So each object carries a serial number, which it loses
// when it is destroyed. Only a restore gives one out again: to the same object, revived, or to its
// copy in another world.

#include <cstddef>

#include "base/id.h"

class b2Body;
class b2Fixture;
class b2Joint;
class b2World;

namespace rwd {

/// Where it is false, a fixture that replaces one of its kind on the same body may pass for that.
inline constexpr bool fixtures_carry_serials = sizeof(void*) == 8;

/// The first of `count` that have never been used.
[[nodiscard]] Serial new_serials(std::size_t count = 1);

/// 0 if the object is new. A joint's is also 0 from `b2World::Dump` until `number_joints`.
[[nodiscard]] Serial serial_of(b2Body& body);
[[nodiscard]] Serial serial_of(b2Fixture& fixture);
[[nodiscard]] Serial serial_of(b2Joint& joint);

void set_serial(b2Body& body, Serial serial);
void set_serial(b2Fixture& fixture, Serial serial);
void set_serial(b2Joint& joint, Serial serial);

/// Gives the object one if it is new. For a joint, `number_joints` must have come first.
[[nodiscard]] Serial numbered(auto& object) {
  if (serial_of(object) == 0) set_serial(object, new_serials());
  return serial_of(object);
}

/// Gives each joint a serial: the one that `b2World::Dump` has hidden, or else a new one.
void number_joints(b2World& world);

[[nodiscard]] Serial numbered_world(b2World& world);

/// Makes it a new object. Null, or one that has just been destroyed, is left alone.
void forget_object(const b2Body* body);
void forget_object(const b2Fixture* fixture);
void forget_object(const b2Joint* joint);

}  // namespace rwd
