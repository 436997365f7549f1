#include "box2d2/world/build.h"

#include "box2d2/live/convert.h"
#include "box2d2/live/create_joint.h"

namespace rwd {
namespace {

b2Fixture* create_fixture(b2Body& body, b2FixtureDef fixture, const FixtureDef& def,
                          std::span<const Vec2> vertices) {
  const auto create = [&](const b2Shape& shape) {
    fixture.shape = &shape;
    return body.CreateFixture(&fixture);
  };
  std::vector<b2Vec2> points(vertices.size());
  std::ranges::transform(vertices, points.begin(), to_b2);
  const auto count = static_cast<int32>(points.size());
  b2CircleShape circle;
  b2PolygonShape polygon;
  b2EdgeShape edge;
  b2ChainShape chain;
  switch (def.shape) {
    case ShapeKind::Circle:
      circle.m_p = to_b2(def.center);
      circle.m_radius = def.radius;
      return create(circle);
    case ShapeKind::Box:
      if (def.center.x == 0 && def.center.y == 0 && def.angle == 0) {
        polygon.SetAsBox(def.half_extents.x, def.half_extents.y);
      } else {
        polygon.SetAsBox(def.half_extents.x, def.half_extents.y, to_b2(def.center), def.angle);
      }
      return create(polygon);
    case ShapeKind::Polygon:
      polygon.Set(points.data(), count);
      return create(polygon);
    case ShapeKind::Edge:
      if (def.one_sided) {
        edge.SetOneSided(to_b2(def.prev_vertex), points[0], points[1], to_b2(def.next_vertex));
      } else {
        edge.SetTwoSided(points[0], points[1]);
      }
      return create(edge);
    case ShapeKind::Chain:
      chain.CreateChain(points.data(), count, to_b2(def.prev_vertex), to_b2(def.next_vertex));
      return create(chain);
    case ShapeKind::Loop:
      chain.CreateLoop(points.data(), count);
      return create(chain);
  }
  return nullptr;
}

void build_body(b2World& world, ObjectIds& ids, const Scene& scene, Id id) {
  const SceneBody& from = scene.bodies[id];
  b2Body& body = add_body(world, ids, id, from.def);
  for (const auto& [def, vertices] : from.fixtures)
    add_fixture(body, ids, def, vertices, scene.settings);
  if (from.def.has_mass) {
    const b2MassData mass{from.def.mass, to_b2(from.def.center), from.def.inertia};
    body.SetMassData(&mass);
  }
}

}  // namespace

void apply_settings(b2World& world, const Settings& settings) {
  world.SetGravity(to_b2(settings.gravity));
  world.SetAllowSleeping(settings.sleeping);
  world.SetWarmStarting(settings.warm_starting);
  world.SetContinuousPhysics(settings.continuous);
  world.SetSubStepping(settings.sub_stepping);
  world.SetAutoClearForces(settings.auto_clear_forces);
}

b2Body& add_body(b2World& world, ObjectIds& ids, Id id, const BodyDef& def) {
  b2BodyDef body;
  body.type = static_cast<b2BodyType>(def.type);
  body.position = to_b2(def.position);
  body.angle = def.angle;
  body.linearVelocity = to_b2(def.linear_velocity);
  body.angularVelocity = def.angular_velocity;
  body.linearDamping = def.linear_damping;
  body.angularDamping = def.angular_damping;
  body.gravityScale = def.gravity_scale;
  body.allowSleep = def.allow_sleep;
  body.awake = def.awake;
  body.fixedRotation = def.fixed_rotation;
  body.bullet = def.bullet;
  body.enabled = def.enabled;
  b2Body* created = world.CreateBody(&body);
  ids.bodies.add(id, created);
  return *created;
}

void add_fixture(b2Body& body, ObjectIds& ids, const FixtureDef& def,
                 std::span<const Vec2> vertices, const Settings& settings) {
  b2FixtureDef fixture;
  fixture.density = def.density;
  fixture.friction = def.friction;
  fixture.restitution = def.restitution * settings.restitution_scale;
  fixture.restitutionThreshold = def.restitution_threshold;
  fixture.isSensor = def.sensor;
  fixture.filter.categoryBits = def.category_bits;
  fixture.filter.maskBits = def.mask_bits;
  fixture.filter.groupIndex = def.group_index;
  ids.fixtures.add(ids.next_ids.fixture++, create_fixture(body, fixture, def, vertices));
}

void build_scene(b2World& world, ObjectIds& ids, const Scene& scene, BuildOrder order) {
  ids = {};
  apply_settings(world, scene.settings);
  const Id count = ids.next_ids.body = static_cast<Id>(scene.bodies.size());
  for (Id i = 0; i < count; ++i)
    build_body(world, ids, scene, order == BuildOrder::Listed ? i : count - 1 - i);
  for (const SceneJoint& joint : scene.joints) {
    ids.joints.add(ids.next_ids.joint++, create_joint(world, ids, joint.def));
  }
}

}  // namespace rwd
