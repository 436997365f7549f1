#include "box2d2/live/reconcile.h"

#include "box2d2/live/access.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/create_joint.h"

namespace rwd {
namespace {

using namespace access;

template <class T, class R, class Destroy>
void destroy_extra(Register<T>& live, const std::vector<R>& rows, const ObjectIds& ids,
                   std::size_t first, Destroy destroy) {
  auto row = rows.begin() + first;
  live.remove_if(
      [&](const Register<T>::Entry& entry) {
        while (row != rows.end() && row->id < entry.id) ++row;
        if (row != rows.end() && row->id == entry.id && can_become(*entry.object, *row, ids))
          return false;
        destroy(entry.object);
        return true;
      },
      first);
}

/// The real shape is written afterwards, so this one only has to be of the right kind and size.
b2Fixture* create_blank_fixture(b2Body& body, const FixtureRow& row) {
  // A disabled body makes no proxies, and a density of 0 computes no mass.
  m_flags(body) &= static_cast<uint16>(~body_enabled);
  const auto create = [&](const b2Shape& shape) { return body.CreateFixture(&shape, 0); };
  if (row.shape == ShapeKind::Circle) return create(b2CircleShape());
  if (row.shape == ShapeKind::Edge) return create(b2EdgeShape());
  if (row.shape == ShapeKind::Polygon) return create(b2PolygonShape());
  std::vector<b2Vec2> line(row.vertex_count - 2);
  for (std::size_t i = 0; i < line.size(); ++i)
    line[i].Set(static_cast<float>(i) * b2_lengthUnitsPerMeter, 0);
  b2ChainShape chain;
  chain.CreateChain(line.data(), static_cast<int32>(line.size()), {0, 0}, {0, 0});
  return create(chain);
}

b2Joint* create_blank_joint(b2World& world, const ObjectIds& ids, const JointRow& row) {
  JointDef def{.body_a = row.body_a, .body_b = row.body_b, .type = row.type};
  if (row.type == JointKind::Gear) {
    // A gear's constructor takes its bodies from its two joints, and asserts that they are dynamic.
    // The bodies in its definition only have to differ from each other.
    m_type(*ids.bodies.find(row.body_a)) = m_type(*ids.bodies.find(row.body_b)) = b2_dynamicBody;
    def.body_b = row.gear.body_c;
    def.joint1 = row.gear.joint1;
    def.joint2 = row.gear.joint2;
  }
  return create_joint(world, ids, def);
}

}  // namespace

bool can_become(b2Body& /*body*/, const BodyRow& /*row*/, const ObjectIds& /*ids*/) { return true; }

bool can_become(b2Fixture& fixture, const FixtureRow& row, const ObjectIds& ids) {
  const b2Shape& shape = *fixture.GetShape();
  return fixture.GetBody() == ids.bodies.find(row.body) && kind_of(shape) == row.shape &&
         (row.shape != ShapeKind::Chain || vertex_count(shape) == row.vertex_count);
}

bool can_become(b2Joint& joint, const JointRow& row, const ObjectIds& ids) {
  return kind_of(joint) == row.type && joint.GetBodyA() == ids.bodies.find(row.body_a) &&
         joint.GetBodyB() == ids.bodies.find(row.body_b);
}

void reconcile(b2World& world, ObjectIds& ids, const State& state, Unmoved old) {
  // Empty the move buffer first, or Box2D would search it for each proxy that is destroyed.
  m_moveCount(m_contactManager(world).m_broadPhase) = 0;
  destroy_extra(ids.joints, state.joints, ids, 0,
                [&](b2Joint* joint) { world.DestroyJoint(joint); });
  destroy_extra(ids.fixtures, state.fixtures, ids, old.fixtures, [&](b2Fixture* fixture) {
    b2Body& body = *fixture->GetBody();
    // One by one, the fixtures of a large body would take quadratic time. They go with it below.
    if (m_fixtureCount(body) > 1 && find_id(state.bodies, *ids.bodies.id_of(&body)) == nullptr)
      return;
    // For a dynamic body, Box2D would compute the mass of what is left, and may assert on it.
    m_type(body) = b2_staticBody;
    body.DestroyFixture(fixture);
  });
  destroy_extra(ids.bodies, state.bodies, ids, old.bodies,
                [&](b2Body* body) { world.DestroyBody(body); });

  const b2BodyDef blank;
  ids.bodies.complete(state.bodies, [&](const BodyRow&) { return world.CreateBody(&blank); });
  ids.fixtures.complete(state.fixtures, [&](const FixtureRow& row) {
    return create_blank_fixture(*ids.bodies.find(row.body), row);
  });
  ids.joints.complete(state.joints,
                      [&](const JointRow& row) { return create_blank_joint(world, ids, row); });
  ids.next_ids = state.world.next_ids;
}

}  // namespace rwd
