#include "support/chaos.h"

#include <bit>

#include "box2d2/live/capture.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/create_joint.h"
#include "box2d2/live/restore.h"

#include "support/support.h"

namespace rwd::test {
namespace {

const float metre = b2_lengthUnitsPerMeter;

b2Vec2 at(float x, float y) { return {x * metre, y * metre}; }

b2Vec2 point(Random& random, float reach) {
  return metre * b2Vec2{random.between(-reach, reach), random.between(-reach, reach)};
}

bool one_in(Random& random, int count) { return random.below(count) == 0; }

/// Never the ground.
const Register<b2Body>::Entry& pick_body(const ObjectIds& ids, Random& random) {
  return ids.bodies.entries()[1 + random.below(ids.bodies.size() - 1)];
}

}  // namespace

Chaos::Chaos(std::uint64_t seed) : seed_(seed) {
  world.SetContactListener(this);
  world.SetDestructionListener(this);
}

b2Body& Chaos::add_body(const b2BodyDef& def) {
  b2Body* body = world.CreateBody(&def);
  ids.bodies.add(ids.next_ids.body++, body);
  return *body;
}

void Chaos::add_fixture(b2Body& body, const b2FixtureDef& def) {
  ids.fixtures.add(ids.next_ids.fixture++, body.CreateFixture(&def));
}

/// A gear goes with either of its two bodies, since it cannot outlive their joints.
void Chaos::destroy(b2Body& body) {
  ids.joints.remove_if([&](const auto& entry) {
    const bool goes = entry.object->GetBodyA() == &body || entry.object->GetBodyB() == &body;
    if (goes) world.DestroyJoint(entry.object);
    return goes;
  });
  ids.fixtures.remove_if([&](const auto& entry) { return entry.object->GetBody() == &body; });
  ids.bodies.remove_if([&](const auto& entry) { return entry.object == &body; });
  world.DestroyBody(&body);
}

void Chaos::populate() {
  const std::array corners{at(-7, 0), at(-7, 20), at(7, 20), at(7, 0), at(0, -0.5F)};
  b2ChainShape walls;
  walls.CreateLoop(corners.data(), int32{corners.size()});
  b2EdgeShape shelf;
  shelf.SetTwoSided(at(-7, 3), at(-3, 2));
  b2EdgeShape ledge;
  ledge.SetOneSided(at(8, 3), at(7, 3), at(3, 2), at(2, 2));
  b2CircleShape zone;
  zone.m_radius = 2 * metre;
  b2Body& pit = add_body({});
  for (const b2Shape* shape : std::array<const b2Shape*, 4>{&walls, &shelf, &ledge, &zone}) {
    b2FixtureDef def;
    def.shape = shape;
    def.isSensor = shape == &zone;
    add_fixture(pit, def);
  }
  Random random(seed_);
  for (int i = 0; i < 30; ++i) add_random_body(random);
  for (int i = 0; i < 8; ++i) add_random_joint(random);
  add_gear_train(random);
}

void Chaos::add_random_body(Random& random) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.position = metre * b2Vec2{random.between(-6, 6), random.between(1, 8)};
  def.angle = random.between(-3, 3);
  def.linearVelocity = point(random, 8);
  def.fixedRotation = one_in(random, 10);
  def.bullet = one_in(random, 5);
  add_random_fixture(add_body(def), random);
}

void Chaos::add_random_fixture(b2Body& body, Random& random) {
  b2CircleShape circle;
  circle.m_radius = random.between(0.3F, 0.6F) * metre;
  circle.m_p = point(random, 0.2F);
  b2PolygonShape box;
  box.SetAsBox(random.between(0.3F, 0.7F) * metre, 0.4F * metre, circle.m_p, 0);
  std::vector<b2Vec2> corners(3 + random.below(b2_maxPolygonVertices - 2));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Rot turn(2 * b2_pi * static_cast<float>(i) / static_cast<float>(corners.size()));
    corners[i] = at(0.5F * turn.c, 0.55F * turn.s);
  }
  b2PolygonShape polygon;
  polygon.Set(corners.data(), static_cast<int32>(corners.size()));

  b2FixtureDef def;
  def.shape = std::array<const b2Shape*, 3>{&circle, &box, &polygon}.at(random.below(3));
  def.density = 1 / (metre * metre);
  def.friction = random.between(0, 1);
  def.restitution = random.between(0, 0.4F);
  def.isSensor = one_in(random, 15);
  add_fixture(body, def);
}

void Chaos::add_random_joint(Random& random) {
  const auto a = pick_body(ids, random);
  const auto b = pick_body(ids, random);
  const auto type = static_cast<JointKind>(random.below(std::size(labels_of<JointKind>)));
  if (type == JointKind::Gear) return add_gear_train(random);
  // Joints that fight each other can explode, which is not what this is about.
  if (a.id == b.id || b.object->GetJointList() != nullptr || b.object->GetType() != b2_dynamicBody)
    return;
  const b2Vec2 anchor = b.object->GetPosition();
  const JointDef def{.body_a = a.id,
                     .body_b = b.id,
                     .local_anchor_a = from_b2(a.object->GetLocalPoint(anchor)),
                     .local_axis_a = {0.6F, 0.8F},
                     .reference_angle = b.object->GetAngle() - a.object->GetAngle(),
                     .lower_angle = -0.5F,
                     .upper_angle = 0.4F,
                     .lower_translation = -0.3F * metre,
                     .upper_translation = 0.5F * metre,
                     .motor_speed = random.between(-2, 2),
                     .max_motor_force = 20 * metre,
                     .max_motor_torque = 10 * metre * metre,
                     .stiffness = 30,
                     .damping = 2,
                     .length = metre,
                     .min_length = 0.8F * metre,
                     .max_length = 1.2F * metre,
                     .ground_anchor_a = from_b2(at(-2, 15)),
                     .ground_anchor_b = from_b2(at(2, 15)),
                     .length_a = b2Distance(anchor, at(-2, 15)),
                     .length_b = b2Distance(anchor, at(2, 15)),
                     .ratio = 1.5F,
                     .grab = from_b2(anchor),
                     .target = from_b2(at(0, 3)),
                     .max_force = 15 * metre,
                     .max_torque = 5 * metre * metre,
                     .linear_offset = from_b2(at(1, 0)),
                     .type = type,
                     .collide_connected = one_in(random, 3),
                     .enable_limit = one_in(random, 2),
                     .enable_motor = one_in(random, 2)};
  ids.joints.add(ids.next_ids.joint++, create_joint(world, ids, def));
}

void Chaos::add_gear_train(Random& random) {
  const auto join = [&](const JointDef& def) {
    ids.joints.add(ids.next_ids.joint, create_joint(world, ids, def));
    return ids.next_ids.joint++;
  };
  JointDef gear{.ratio = 2, .type = JointKind::Gear};
  for (auto [body, joint] :
       {std::pair(&gear.body_a, &gear.joint1), std::pair(&gear.body_b, &gear.joint2)}) {
    add_random_body(random);
    *body = ids.bodies.entries().back().id;
    const b2Body& wheel = *ids.bodies.find(*body);
    *joint = join({.body_b = *body,
                   .local_anchor_a = from_b2(wheel.GetPosition()),
                   .reference_angle = wheel.GetAngle(),
                   .type = one_in(random, 2) ? JointKind::Revolute : JointKind::Prismatic});
  }
  join(gear);
}

bool Chaos::is_geared(const b2Body& body) {
  for (const b2JointEdge* edge = body.GetJointList(); edge != nullptr; edge = edge->next) {
    if (edge->joint->GetType() == e_gearJoint) return true;
  }
  return false;
}

void Chaos::edit_body(b2Body& body, Random& random) {
  b2Fixture* fixture = body.GetFixtureList();
  b2Filter filter;
  filter.groupIndex = static_cast<int16>(-static_cast<int>(random.below(2)));
  switch (random.below(is_geared(body) ? 8 : 11)) {
    case 0:
      return body.ApplyLinearImpulseToCenter(point(random, 30), true);
    case 1:
      return body.ApplyForce(point(random, 90), body.GetWorldPoint(at(0.3F, 0)), true);
    case 2:
      return body.SetAwake(false);
    case 3:
      return body.SetLinearDamping(random.between(0, 2));
    case 4:
      return body.SetGravityScale(random.between(0.5F, 2));
    case 5:
      return fixture->SetFilterData(filter);
    case 6:
      return add_random_fixture(body, random);
    case 7:
      if (fixture->GetNext() == nullptr) return fixture->SetFriction(0.7F);
      body.DestroyFixture(fixture);
      return ids.fixtures.remove_if([&](const auto& entry) { return entry.object == fixture; });
    case 8:
      return body.SetEnabled(!body.IsEnabled());
    case 9:
      return body.SetType(static_cast<b2BodyType>(random.below(3)));
    default:
      return body.SetTransform(body.GetPosition() + point(random, 0.5F), 1);
  }
}

void Chaos::edit_world(Random& random) {
  switch (random.below(5)) {
    case 0:
      return world.SetSubStepping(seed_ % 3 == 0 && !world.GetSubStepping());
    case 1:
      return world.SetWarmStarting(!one_in(random, 4));
    case 2:
      return world.SetAutoClearForces(!one_in(random, 4));
    case 3:
      return world.SetGravity(at(random.between(-2, 2), -10));
    default:
      if (b2Contact* contact = world.GetContactList()) contact->SetTangentSpeed(metre);
  }
}

void Chaos::edit(int tick) {
  Random random(seed_, 1, tick);
  if (one_in(random, 5)) add_random_body(random);
  if (one_in(random, 6)) add_random_joint(random);
  if (one_in(random, 2)) edit_body(*pick_body(ids, random).object, random);
  if (one_in(random, 6)) edit_world(random);
  if (one_in(random, 4) && ids.bodies.size() > 20) destroy(*pick_body(ids, random).object);
}

std::vector<std::uint32_t> Chaos::step(int tick) {
  seen_.clear();
  world.Step(tick % 7 == 0 ? 1.0F / 45 : 1.0F / 60, 8, 3);
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    see({body->GetPosition().x, body->GetPosition().y, body->GetAngle(),
         body->GetLinearVelocity().x, body->GetLinearVelocity().y, body->GetAngularVelocity(),
         body->IsAwake() ? 1.0F : 0.0F});
  }
  for (b2Joint* joint = world.GetJointList(); joint != nullptr; joint = joint->GetNext()) {
    const b2Vec2 force = joint->GetReactionForce(60);
    const float torque = joint->GetReactionTorque(60);
    // With no load, three kinds multiply zero by a direction that Box2D may never have set.
    const b2JointType type = joint->GetType();
    const bool may_be_unset =
        type == e_distanceJoint || type == e_pulleyJoint || type == e_gearJoint;
    if (!may_be_unset || force.Length() + std::abs(torque) > 0) see({force.x, force.y, torque});
  }
  return std::exchange(seen_, {});
}

State Chaos::capture() const {
  State state;
  must(capture_state(world, ids, state));
  return state;
}

void Chaos::restore(const State& state) { restore_state(world, ids, state); }

void Chaos::see(std::initializer_list<float> values) {
  for (const float value : values) seen_.push_back(std::bit_cast<std::uint32_t>(value));
}

void Chaos::hear(std::uint32_t event, b2Contact& contact) {
  const Register<b2Fixture>& fixtures = ids.fixtures;
  seen_.insert(seen_.end(), {event, fixtures.id_of(contact.GetFixtureA()).value_or(0),
                             fixtures.id_of(contact.GetFixtureB()).value_or(0)});
}

void Chaos::PreSolve(b2Contact* contact, const b2Manifold* old) {
  hear(3, *contact);
  if (old->pointCount > 0) see({old->points[0].normalImpulse, old->localPoint.x});
}

void Chaos::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  hear(4, *contact);
  see({impulse->normalImpulses[0], impulse->tangentImpulses[0]});
}

}  // namespace rwd::test
