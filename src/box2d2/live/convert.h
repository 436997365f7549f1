#pragma once

#include "box2d2/live/engine.h"
#include "schema/scene.h"

struct b2Hull;

namespace rwd {

template <class T>
concept Defined = requires { sizeof(T); };

/// What tells 2.4.2 from 2.4.1, since both call themselves 2.4.1.
inline constexpr bool has_hulls = Defined<b2Hull>;

[[nodiscard]] inline b2Vec2 to_b2(Vec2 vector) { return {vector.x, vector.y}; }
[[nodiscard]] inline Vec2 from_b2(b2Vec2 vector) { return {vector.x, vector.y}; }

[[nodiscard]] inline Pose pose_of(std::uint32_t id, const b2Body& body) {
  const b2Transform& transform = body.GetTransform();
  return {id,
          from_b2(transform.p),
          {transform.q.c, transform.q.s},
          body.GetAngle(),
          from_b2(body.GetLinearVelocity()),
          body.GetAngularVelocity(),
          body.IsAwake()};
}

static_assert(static_cast<int>(BodyType::Dynamic) == b2_dynamicBody);
static_assert(static_cast<int>(ShapeKind::Chain) == b2Shape::e_chain);
static_assert(static_cast<int>(JointKind::Friction) == e_frictionJoint - 1);

[[nodiscard]] inline ShapeKind kind_of(const b2Shape& shape) {
  return static_cast<ShapeKind>(shape.GetType());
}

[[nodiscard]] inline JointKind kind_of(const b2Joint& joint) {
  // Box2D's numbers start at 1 and 2.4.1 keeps a gap for the rope joint that it no longer has.
  if (joint.GetType() == e_motorJoint) return JointKind::Motor;
  return static_cast<JointKind>(joint.GetType() - 1);
}

/// How many rows of State::vertices the shape has.
[[nodiscard]] inline std::uint32_t vertex_count(const b2Shape& shape) {
  switch (shape.GetType()) {
    case b2Shape::e_edge:
      return 4;
    case b2Shape::e_polygon:
      return static_cast<const b2PolygonShape&>(shape).m_count;
    case b2Shape::e_chain:
      return static_cast<const b2ChainShape&>(shape).m_count + 2;
    default:
      return 0;
  }
}

}  // namespace rwd
