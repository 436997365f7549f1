#include "box2d2/live/capture.h"

#include <cstring>

#include "base/fail.h"
#include "box2d2/live/joint_fields.h"
#include "box2d2/live/rows.h"
#include "box2d2/state/tables.h"
#include "box2d2/state/validate.h"

namespace rwd {
namespace {

using namespace fields;

constexpr FromEngine from_engine;

template <class T>
void reset_rows(std::vector<T>& rows, std::size_t count) {
  make_room(rows, count);
  rows.resize(count);
  if (count > 0) std::memset(static_cast<void*>(rows.data()), 0, count * sizeof(T));
}

void capture_bodies(const ObjectIds& ids, State& state) {
  reset_rows(state.bodies, ids.bodies.size());
  auto row = state.bodies.begin();
  for (const auto& [id, body] : ids.bodies.entries())
    read_body(*row++, id, *body, state.world.step_complete);
}

void capture_fixtures(const ObjectIds& ids, State& state) {
  std::size_t vertex_total = 0;
  for (const auto& entry : ids.fixtures.entries())
    vertex_total += vertex_count(*entry.object->GetShape());
  reset_rows(state.fixtures, ids.fixtures.size());
  reset_rows(state.vertices, vertex_total);
  auto row = state.fixtures.begin();
  VertexRow* next_vertex = state.vertices.data();
  ProxyRow* next_proxy = state.proxies.data();
  OwnerFinder owners(ids.bodies);
  for (const auto& [id, fixture] : ids.fixtures.entries()) {
    const std::uint32_t count = vertex_count(*fixture->GetShape());
    read_fixture(*row++, {std::exchange(next_vertex, next_vertex + count), count}, id,
                 owners.id_of(fixture->GetBody()), *fixture);
    for (const b2FixtureProxy& proxy : proxies_of(*fixture)) *next_proxy++ = proxy_row(proxy);
  }
}

Result<> capture_joints(const ObjectIds& ids, State& state) {
  reset_rows(state.joints, ids.joints.size());
  auto row = state.joints.begin();
  for (const auto& [id, joint] : ids.joints.entries())
    RWD_TRY(capture_joint(ids, id, *joint, *row++));
  return check_gears(state);
}

void capture_contacts(const b2ContactManager& manager, State& state) {
  reset_rows(state.contacts, manager.m_contactCount);
  b2Contact* contact = manager.m_contactList;
  for (auto row = state.contacts.rbegin(); contact != nullptr; contact = contact->GetNext())
    read_contact(*row++, *contact, state.world.step_complete);
}

void capture_broad_phase(const b2BroadPhase& broad_phase, State& state) {
  const b2DynamicTree& tree = m_tree(broad_phase);
  reset_rows(state.nodes, m_nodeCapacity(tree));
  b2TreeNode* node = m_nodes(tree);
  for (NodeRow& row : state.nodes) transfer_node(from_engine, row, *node++);
  read_moves(state.moves, broad_phase);
}

}  // namespace

Result<> capture_joint(const ObjectIds& ids, Id id, b2Joint& joint, JointRow& row) {
  row.id = id;
  row.body_a = ids.bodies.id_of(joint.GetBodyA()).value();
  row.body_b = ids.bodies.id_of(joint.GetBodyB()).value();
  read_joint(row, joint);
  if (row.type != JointKind::Gear) return {};
  auto& gear = static_cast<b2GearJoint&>(joint);
  const auto joint1 = ids.joints.id_of(gear.GetJoint1());
  const auto joint2 = ids.joints.id_of(gear.GetJoint2());
  if (!joint1 || !joint2 || std::max(*joint1, *joint2) > id) {
    return fail(Reason::BadInput,
                "joint {} is a gear that has outlived one of its two joints, so "
                "Box2D reads freed memory. Destroy a gear before its joints.",
                id);
  }
  row.gear.joint1 = *joint1;
  row.gear.joint2 = *joint2;
  row.gear.body_c = ids.bodies.id_of(m_bodyC(gear)).value();
  row.gear.body_d = ids.bodies.id_of(m_bodyD(gear)).value();
  return {};
}

Result<> check_gears(const State& state) {
  for (const JointRow& joint : state.joints) {
    if (joint.type != JointKind::Gear || gear_is_sound(state, joint)) continue;
    return fail(Reason::BadInput,
                "joint {} is a gear with a disabled or static body, so Box2D reads "
                "stale memory. Destroy a gear before changing its bodies.",
                joint.id);
  }
  return {};
}

Result<> capture_state(const b2World& world, const ObjectIds& ids, State& state) {
  read_world(state, world, ids.next_ids);
  capture_bodies(ids, state);
  reset_rows(state.proxies, world.GetProxyCount());
  capture_fixtures(ids, state);
  capture_contacts(world.GetContactManager(), state);
  capture_broad_phase(world.GetContactManager().m_broadPhase, state);
  return capture_joints(ids, state);
}

}  // namespace rwd
