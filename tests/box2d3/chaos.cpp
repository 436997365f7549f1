#include "box2d3/chaos.h"

#include <algorithm>
#include <cfloat>
#include <cstring>

#include "box2d3/edits.h"

namespace rwd::test {
namespace {

struct Observation {
  void add(std::integral auto word) { words.push_back(static_cast<std::uint32_t>(word)); }
  void add(float value) { add(std::bit_cast<std::uint32_t>(value)); }
  void add(void* user_data) { add(std::bit_cast<std::uintptr_t>(user_data)); }
  void add(b2Vec2 vector) { add(vector.x, vector.y); }
  void add(b2Transform transform) { add(transform.p, transform.q.c, transform.q.s); }
  void add(b2BodyId id) { add(id.index1, id.generation, b2Body_IsValid(id), id.world0 == world0); }
  void add(b2ShapeId id) {
    add(id.index1, id.generation, b2Shape_IsValid(id), id.world0 == world0);
  }

  void add(const b2Manifold& manifold) {
    for (const b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount))
      add(point.point, point.separation, point.normalImpulse, point.tangentImpulse, point.id);
  }

  void add(const auto& first, const auto& second, const auto&... more) {
    add(first);
    add(second, more...);
  }

  void add_events(b2WorldId world) {
    const b2BodyEvents moves = b2World_GetBodyEvents(world);
    for (const auto& event : std::span(moves.moveEvents, moves.moveCount))
      add(event.transform, event.bodyId, event.userData, event.fellAsleep);
    const b2SensorEvents sensors = b2World_GetSensorEvents(world);
    for (const auto& event : std::span(sensors.beginEvents, sensors.beginCount))
      add(event.sensorShapeId, event.visitorShapeId);
    for (const auto& event : std::span(sensors.endEvents, sensors.endCount))
      add(event.sensorShapeId, event.visitorShapeId);
    const b2ContactEvents contacts = b2World_GetContactEvents(world);
    for (const auto& event : std::span(contacts.beginEvents, contacts.beginCount))
      add(event.shapeIdA, event.shapeIdB, event.manifold);
    for (const auto& event : std::span(contacts.endEvents, contacts.endCount))
      add(event.shapeIdA, event.shapeIdB);
    for (const auto& event : std::span(contacts.hitEvents, contacts.hitCount))
      add(event.shapeIdA, event.shapeIdB, event.point, event.approachSpeed);
  }

  void add_body(b2BodyId body) {
    add(body, b2Body_GetTransform(body), b2Body_GetLinearVelocity(body),
        b2Body_GetAngularVelocity(body), b2Body_IsAwake(body), b2Body_GetMass(body),
        b2Body_GetUserData(body), b2Body_GetName(body)[0]);
    std::vector<b2ContactData> contacts(b2Body_GetContactCapacity(body));
    contacts.resize(
        b2Body_GetContactData(body, contacts.data(), static_cast<int>(contacts.size())));
    for (const b2ContactData& contact : contacts)
      add(contact.shapeIdA, contact.shapeIdB, contact.manifold);
  }

  void add_shape(b2ShapeId shape) {
    add(shape, b2Shape_GetAABB(shape).lowerBound, b2Shape_GetFriction(shape),
        b2Shape_GetUserData(shape));
    std::vector<b2ShapeId> overlaps(b2Shape_GetSensorCapacity(shape));
    b2Shape_GetSensorOverlaps(shape, overlaps.data(), static_cast<int>(overlaps.size()));
    for (const b2ShapeId other : overlaps) add(other);
  }

  void add_chain(b2ChainId chain) {
    std::vector<b2ShapeId> segments(b2Chain_GetSegmentCount(chain));
    b2Chain_GetSegments(chain, segments.data(), static_cast<int>(segments.size()));
    add(chain.index1, chain.generation, b2Chain_GetFriction(chain));
    for (const b2ShapeId segment : segments) add(segment);
  }

  int world0;
  std::vector<std::uint32_t> words{};
};

/// Box2D can explode from there.
bool is_torn(b2JointId joint) {
  const b2BodyId a = b2Joint_GetBodyA(joint);
  const b2BodyId b = b2Joint_GetBodyB(joint);
  return b2Distance(b2Body_GetPosition(a), b2Body_GetPosition(b)) > 3 ||
         std::abs(b2Body_GetAngularVelocity(a)) + std::abs(b2Body_GetAngularVelocity(b)) > 15;
}

}  // namespace

Chaos::Chaos(b2WorldId world, std::uint32_t first_seed, bool edits_scenery)
    : seed(first_seed),
      step([world] { b2World_Step(world, 1.0F / 60, 4); }),
      world_(world),
      edits_scenery_(edits_scenery) {
  add_box(world, {0, -0.5F}, b2_staticBody);
  // Pre-solve events would crash Box2D's continuous collision on some pairs of shapes.
  const auto lets_touch = [](b2ShapeId a, b2ShapeId b, void*) {
    return (a.index1 + b.index1) % 11 != 0;
  };
  b2World_SetCustomFilterCallback(world, lets_touch, nullptr);
}

bool Chaos::may_edit(b2BodyId body) const {
  return edits_scenery_ || b2Body_GetType(body) != b2_staticBody ||
         (b2Body_GetShapeCount(body) == 0 && b2Body_IsEnabled(body));
}

/// It also drops a dead handle of that slot, which keeps the lists short.
template <class Id>
void Chaos::hold(std::vector<Held>& all, Id id, void (*set_user_data)(Id, void*),
                 const Dice& dice) {
  std::erase_if(all, [&](const Held& held) { return held.index1 == id.index1; });
  all.push_back({id.index1, id.generation});
  if (set_user_data != nullptr) set_user_data(id, as_user_data(dice.number | 1U));
}

void Chaos::act(std::mt19937& random) {
  const auto action = random() % 100;
  const Dice which(random);
  const Dice dice(random);
  const std::vector all_bodies = bodies();
  if (all_bodies.size() < 12 || (action < 10 && all_bodies.size() < 40)) {
    const b2BodyId body = make_body(world_, dice);
    hold(bodies_, body, b2Body_SetUserData, dice);
    return hold(shapes_, make_shape(body, which), b2Shape_SetUserData, which);
  }
  const b2BodyId body = which.pick(all_bodies);
  const auto distance = [&](b2BodyId to) {
    return B2_ID_EQUALS(body, to) ? FLT_MAX
                                  : b2Distance(b2Body_GetPosition(body), b2Body_GetPosition(to));
  };
  const b2BodyId other = std::ranges::min(all_bodies, {}, distance);
  const auto with_any = [&](const auto& objects, auto call) {
    if (!objects.empty()) call(which.pick(objects));
  };
  if (action < 17) return b2DestroyBody(body);
  if (action < 22) return hold(shapes_, make_shape(body, dice), b2Shape_SetUserData, dice);
  if (action < 25)
    return with_any(shapes(), [&](b2ShapeId shape) { b2DestroyShape(shape, dice.flag); });
  if (action < 27) return hold<b2ChainId>(chains_, make_chain(body, dice), nullptr, dice);
  if (action < 29) return with_any(chains(), b2DestroyChain);
  if (action < 37 && distance(other) < 2)
    return hold(joints_, make_joint(body, other, dice), b2Joint_SetUserData, dice);
  if (action < 40) return with_any(joints(), b2DestroyJoint);
  if (action < 55) return with_any(joints(), [&](b2JointId joint) { edit(joint, dice); });
  if (action < 65) {
    return with_any(shapes(), [&](b2ShapeId shape) {
      if (may_edit(b2Shape_GetBody(shape))) edit(shape, dice);
    });
  }
  if (action < 67 && edits_scenery_)
    return with_any(chains(), [&](b2ChainId chain) { edit(chain, dice); });
  if (action < 68) return b2World_RebuildStaticTree(world_);
  if (action < 71) return edit(world_, dice);
  if (may_edit(body)) edit(body, dice, spares_assertions);
}

/// Calm spells let islands sleep. Edits after the step leave work and events for the next one.
void Chaos::update(Tick tick) {
  std::mt19937 random(seed * 1'000'003 + static_cast<std::uint32_t>(tick));
  const std::uint32_t most = tick % 150 < 90 ? 4 : random() % 8 == 0 ? 2 : 1;
  for (auto left = random() % most; left > 0; --left) act(random);
  for (const b2JointId joint : joints())
    if (is_torn(joint)) b2DestroyJoint(joint);
  for (const b2BodyId body : bodies())
    if (b2Length(b2Body_GetPosition(body)) > 30) b2DestroyBody(body);
  step();
  for (auto left = random() % most; left > 0; --left) act(random);
}

void Chaos::save(std::vector<std::byte>& blob) {
  for (const std::vector<Held>* all : {&bodies_, &shapes_, &chains_, &joints_}) {
    std::vector<Held> ended = *all;
    ended.push_back({0, 0});
    std::ranges::copy(std::as_bytes(std::span(ended)), std::back_inserter(blob));
  }
}

void Chaos::load(std::span<const std::byte> blob, const Changes& changes) {
  for (std::vector<Held>* all : {&bodies_, &shapes_, &chains_, &joints_}) {
    all->clear();
    do {
      std::memcpy(&all->emplace_back(), blob.data(), sizeof(Held));
      blob = blob.subspan(sizeof(Held));
    } while (all->back().index1 != 0);
    all->pop_back();
  }
  loaded(changes);
}

Snapshot Chaos::snapshot() {
  std::vector<std::byte> blob;
  save(blob);
  return capture(world_, blob);
}

void Chaos::restore_from(const Snapshot& snapshot) {
  load(snapshot.blob(), must(restore(world_, snapshot)));
}

std::vector<std::uint32_t> Chaos::observe() const {
  Observation seen{world_.index1 - 1};
  seen.add(b2World_GetGravity(world_), b2World_GetCounters(world_).contactCount,
           b2World_GetCounters(world_).islandCount, b2World_GetAwakeBodyCount(world_));
  seen.add_events(world_);
  for (const b2BodyId body : bodies()) seen.add_body(body);
  for (const b2ShapeId shape : shapes()) seen.add_shape(shape);
  for (const b2ChainId chain : chains()) seen.add_chain(chain);
  for (const b2JointId joint : joints())
    seen.add(joint.index1, joint.generation, b2Joint_GetConstraintTorque(joint),
             b2Joint_GetUserData(joint));
  const auto note = [](b2ShapeId shape, void* observation) {
    static_cast<Observation*>(observation)->add(shape);
    return true;
  };
  b2World_OverlapAABB(world_, {{-8, 0}, {8, 8}}, b2DefaultQueryFilter(), note, &seen);
  return seen.words;
}

}  // namespace rwd::test
