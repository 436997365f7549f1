#include "box2d2/scene/scene_math.h"

#include "box2d2/scene/shape_math.h"

namespace rwd {
namespace {

b2Transform frame_of(const BodyDef& body) { return {to_b2(body.position), b2Rot(body.angle)}; }

/// A body that has the mass of `body` and nothing else of it.
const b2Body* stand_in(b2World& world, const SceneBody& body) {
  b2BodyDef def;
  if (body.def.type != BodyType::Dynamic) return world.CreateBody(&def);
  def.type = b2_dynamicBody;
  def.fixedRotation = body.def.fixed_rotation;
  def.enabled = false;
  b2Body* made = world.CreateBody(&def);
  if (body.def.has_mass) {
    const b2MassData data{body.def.mass, to_b2(body.def.center), body.def.inertia};
    made->SetMassData(&data);
    return made;
  }
  for (const SceneFixture& fixture : body.fixtures) {
    if (!shape_math::has_mass(fixture.def)) continue;
    shape_math::with_shape(
        fixture, [&](const b2Shape& shape) { made->CreateFixture(&shape, fixture.def.density); });
  }
  return made;
}

}  // namespace

Vec2 local_point(const BodyDef& body, Vec2 in_world) {
  return from_b2(b2MulT(frame_of(body), to_b2(in_world)));
}

Vec2 local_vector(const BodyDef& body, Vec2 in_world) {
  return from_b2(b2MulT(b2Rot(body.angle), to_b2(in_world)));
}

Vec2 world_point(const BodyDef& body, Vec2 in_body) {
  return from_b2(b2Mul(frame_of(body), to_b2(in_body)));
}

float distance_between(Vec2 from, Vec2 to) { return b2Distance(to_b2(from), to_b2(to)); }

float linear_slop() { return b2_linearSlop; }

std::optional<std::vector<Vec2>> convex_hull(std::span<const Vec2> points) {
  if (points.size() > b2_maxPolygonVertices) return std::nullopt;
  const auto corners = shape_math::hull(points);
  if (!corners) return std::nullopt;
  std::vector<Vec2> result;
  for (const b2Vec2 corner : *corners) result.push_back(from_b2(corner));
  return result;
}

BodyMass mass_of(const SceneBody& body) {
  b2World world({0, 0});
  const b2Body* made = stand_in(world, body);
  return {made->GetMass(), from_b2(made->GetLocalCenter()), made->GetInertia()};
}

void tune_spring(JointDef& joint, const BodyMass& a, const BodyMass& b, float frequency_hz,
                 float damping_ratio) {
  b2World world({0, 0});
  // Box2D asks only for the mass and for the inertia about the origin.
  const auto body_of = [&](const BodyMass& data) {
    const BodyType type = data.mass > 0 ? BodyType::Dynamic : BodyType::Static;
    return stand_in(
        world,
        {{}, {.mass = data.mass, .inertia = data.inertia, .has_mass = true, .type = type}, {}});
  };
  const auto tune = joint.type == JointKind::Weld ? b2AngularStiffness : b2LinearStiffness;
  tune(joint.stiffness, joint.damping, frequency_hz, damping_ratio, body_of(a), body_of(b));
}

}  // namespace rwd
