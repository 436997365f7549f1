#include "snapshot/box2d/capture.h"

#include <cstring>

#include "snapshot/base/fail.h"
#include "snapshot/box2d/contact_lookup.h"
#include "snapshot/box2d/fields.h"
#include "snapshot/box2d/joint_fields.h"
#include "snapshot/state/tables.h"
#include "snapshot/state/validate.h"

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
  for (const auto& [id, body] : ids.bodies.entries()) {
    row->id = id;
    transfer_body(from_engine, *row, *body);
    if (state.world.step_complete) row->alpha0 = 0;
    ++row;
  }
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
  // A body's fixtures mostly follow those of the body before it.
  auto owner = ids.bodies.entries().begin();
  for (const auto& [id, fixture] : ids.fixtures.entries()) {
    if (owner->object != fixture->GetBody() && std::next(owner) != ids.bodies.entries().end())
      ++owner;
    b2Shape& shape = *fixture->GetShape();
    row->id = id;
    row->body = owner->object == fixture->GetBody() ? owner->id
                                                    : ids.bodies.id_of(fixture->GetBody()).value();
    row->shape = kind_of(shape);
    row->vertex_count = vertex_count(shape);
    transfer_fixture(from_engine, *row, *fixture);

    const std::span vertices(std::exchange(next_vertex, next_vertex + row->vertex_count),
                             row->vertex_count);
    for (VertexRow& vertex : vertices) vertex.fixture = id;
    transfer_shape(from_engine, *row, vertices, shape);
    if (row->shape == ShapeKind::Edge && !row->one_sided)
      vertices[0].point = vertices[3].point = {};

    for (const b2FixtureProxy& proxy : std::span(m_proxies(*fixture), m_proxyCount(*fixture))) {
      *next_proxy++ = {proxy.proxyId, std::bit_cast<Bounds>(proxy.aabb)};
    }
    ++row;
  }
}

Result<> capture_gear(const ObjectIds& ids, const State& state, b2GearJoint& gear, JointRow& row) {
  const auto joint1 = ids.joints.id_of(gear.GetJoint1());
  const auto joint2 = ids.joints.id_of(gear.GetJoint2());
  if (!joint1 || !joint2 || std::max(*joint1, *joint2) > row.id) {
    return fail(Reason::BadInput,
                "joint {} is a gear that has outlived one of its two joints, so "
                "Box2D reads freed memory. Destroy a gear before its joints.",
                row.id);
  }
  row.gear.joint1 = *joint1;
  row.gear.joint2 = *joint2;
  row.gear.body_c = ids.bodies.id_of(m_bodyC(gear)).value();
  row.gear.body_d = ids.bodies.id_of(m_bodyD(gear)).value();
  if (gear_is_sound(state, row)) return {};
  return fail(Reason::BadInput,
              "joint {} is a gear with a disabled or static body, so Box2D reads "
              "stale memory. Destroy a gear before changing its bodies.",
              row.id);
}

Result<> capture_joints(const ObjectIds& ids, State& state) {
  reset_rows(state.joints, ids.joints.size());
  auto row = state.joints.begin();
  for (const auto& [id, joint] : ids.joints.entries()) {
    row->id = id;
    row->body_a = ids.bodies.id_of(joint->GetBodyA()).value();
    row->body_b = ids.bodies.id_of(joint->GetBodyB()).value();
    read_joint(*row, *joint);
    if (row->type == JointKind::Gear) {
      RWD_TRY(capture_gear(ids, state, static_cast<b2GearJoint&>(*joint), *row));
    }
    ++row;
  }
  return {};
}

void capture_contacts(const b2ContactManager& manager, State& state) {
  reset_rows(state.contacts, manager.m_contactCount);
  b2Contact* contact = manager.m_contactList;
  for (auto row = state.contacts.rbegin(); contact != nullptr;
       ++row, contact = contact->GetNext()) {
    row->node_a = node_a(*contact);
    row->node_b = node_b(*contact);
    transfer_contact(from_engine, *row, *contact);
    if (state.world.step_complete) {
      row->toi = 0;
      row->toi_count = 0;
      row->has_toi = false;
    }
  }
}

void capture_broad_phase(const b2BroadPhase& broad_phase, State& state) {
  const b2DynamicTree& tree = m_tree(broad_phase);
  state.world.tree_root = m_root(tree);
  state.world.first_free_node = m_freeList(tree);
  reset_rows(state.nodes, m_nodeCapacity(tree));
  b2TreeNode* node = m_nodes(tree);
  for (NodeRow& row : state.nodes) transfer_node(from_engine, row, *node++);

  state.moves.clear();
  for (const int32 moved : std::span(m_moveBuffer(broad_phase), m_moveCount(broad_phase))) {
    if (moved != b2BroadPhase::e_nullProxy) state.moves.push_back({moved});
  }
}

}  // namespace

Result<> capture_state(const b2World& world, const ObjectIds& ids, State& state) {
  transfer_world(from_engine, state, world);
  state.world.next_ids = ids.next_ids;
  capture_bodies(ids, state);
  reset_rows(state.proxies, world.GetProxyCount());
  capture_fixtures(ids, state);
  capture_contacts(world.GetContactManager(), state);
  capture_broad_phase(world.GetContactManager().m_broadPhase, state);
  return capture_joints(ids, state);
}

}  // namespace rwd
