#include "snapshot/box2d/restore.h"

#include <utility>

#include "snapshot/box2d/contact_lookup.h"
#include "snapshot/box2d/fields.h"
#include "snapshot/box2d/first_contact.h"
#include "snapshot/box2d/joint_fields.h"
#include "snapshot/box2d/reconcile.h"
#include "snapshot/state/tables.h"

namespace rwd {
namespace {

using namespace fields;

constexpr ToEngine to_engine;

/// Box2D's lists grow at the front, so linking oldest first gives them their order back.
template <class T>
void push_front(T*& head, T& item) {
  m_prev(item) = nullptr;
  m_next(item) = head;
  if (head != nullptr) m_prev(*head) = &item;
  head = &item;
}

template <class Edge>
void push_edge(Edge*& head, Edge& edge) {
  edge.prev = nullptr;
  edge.next = head;
  if (head != nullptr) head->prev = &edge;
  head = &edge;
}

// Box2D grows its own arrays, since only it knows for sure which allocator they are from. It
// doubles one that is full. Their content is about to be overwritten.

void make_room_for_nodes(b2DynamicTree& tree, int32 count) {
  while (m_nodeCapacity(tree) < count) {
    m_nodeCount(tree) = m_nodeCapacity(tree);
    m_freeList(tree) = b2_nullNode;
    (tree.*allocate_node)();
  }
}

void make_room_for_moves(b2BroadPhase& broad_phase, int32 count) {
  while (m_moveCapacity(broad_phase) < count) {
    m_moveCount(broad_phase) = m_moveCapacity(broad_phase);
    broad_phase.TouchProxy(b2BroadPhase::e_nullProxy);
  }
}

void restore_broad_phase(b2BroadPhase& broad_phase, const State& state) {
  b2DynamicTree& tree = m_tree(broad_phase);
  const auto capacity = static_cast<int32>(state.nodes.size());
  make_room_for_nodes(tree, capacity);
  m_nodeCapacity(tree) = capacity;
  m_root(tree) = state.world.tree_root;
  m_freeList(tree) = state.world.first_free_node;
  m_proxyCount(broad_phase) = static_cast<int32>(state.proxies.size());
  m_nodeCount(tree) = std::max(0, 2 * m_proxyCount(broad_phase) - 1);
  b2TreeNode* node = m_nodes(tree);
  for (const NodeRow& row : state.nodes) {
    node->userData = nullptr;
    transfer_node(to_engine, row, *node++);
  }

  const auto move_count = static_cast<int32>(state.moves.size());
  make_room_for_moves(broad_phase, move_count);
  m_moveCount(broad_phase) = move_count;
  std::ranges::transform(state.moves, m_moveBuffer(broad_phase), &MoveRow::node);
}

void restore_fixtures(b2TreeNode* nodes, const ObjectIds& ids, const State& state) {
  std::span vertices = state.vertices;
  auto proxy_row = state.proxies.begin();
  auto row = state.fixtures.begin();
  for (const auto& [id, fixture] : ids.fixtures.entries()) {
    transfer_fixture(to_engine, *row, *fixture);
    transfer_shape(to_engine, *row, vertices.first(row->vertex_count), *fixture->GetShape());
    vertices = vertices.subspan(row->vertex_count);

    const bool enabled = find_id(state.bodies, row->body)->enabled;
    m_proxyCount(*fixture) = enabled ? static_cast<int32>(child_count(*row)) : 0;
    for (int32 child = 0; child < m_proxyCount(*fixture); ++child, ++proxy_row) {
      b2FixtureProxy& proxy = m_proxies(*fixture)[child];
      proxy = {std::bit_cast<b2AABB>(proxy_row->bounds), fixture, child, proxy_row->node};
      nodes[proxy.proxyId].userData = &proxy;
    }
    ++row;
  }
}

void unlink(b2Contact*& head, b2Contact& contact) {
  (m_prev(contact) != nullptr ? m_next(*m_prev(contact)) : head) = m_next(contact);
  if (m_next(contact) != nullptr) m_prev(*m_next(contact)) = m_prev(contact);
}

/// Takes the state's contacts out of the world's list, or makes them, and destroys the rest.
/// Returns the oldest, whose `m_next` leads to the newer ones.
b2Contact* collect_contacts(b2ContactManager& manager, const State& state) {
  const b2TreeNode* nodes = m_nodes(m_tree(manager.m_broadPhase));
  b2Contact* oldest = nullptr;
  b2Contact* expected =
      manager.m_contactList;  // Surviving contacts keep their order, so try the next.
  for (auto row = state.contacts.rbegin(); row != state.contacts.rend(); ++row) {
    const auto& a = *static_cast<const b2FixtureProxy*>(nodes[row->node_a].userData);
    const auto& b = *static_cast<const b2FixtureProxy*>(nodes[row->node_b].userData);
    b2Contact* contact =
        expected != nullptr && joins(*expected, a, b) ? expected : find_contact(a, b);
    if (contact != nullptr) {
      expected = contact->GetNext();
      unlink(manager.m_contactList, *contact);
    } else {
      contact =
          create_contact(a.fixture, a.childIndex, b.fixture, b.childIndex, manager.m_allocator);
    }
    m_flags(*contact) = 0;
    transfer_contact(to_engine, *row, *contact);
    m_next(*contact) = std::exchange(oldest, contact);
  }
  while (manager.m_contactList != nullptr) manager.Destroy(manager.m_contactList);
  manager.m_contactCount = static_cast<int32>(state.contacts.size());
  return oldest;
}

void link_contacts(b2ContactManager& manager, b2Contact* oldest) {
  while (oldest != nullptr) {
    b2Contact& contact = *std::exchange(oldest, m_next(*oldest));
    b2Body* a = contact.GetFixtureA()->GetBody();
    b2Body* b = contact.GetFixtureB()->GetBody();
    push_front(manager.m_contactList, contact);
    push_edge(m_contactList(*a), m_nodeA(contact) = {b, &contact, nullptr, nullptr});
    push_edge(m_contactList(*b), m_nodeB(contact) = {a, &contact, nullptr, nullptr});
  }
}

void restore_bodies(b2World& world, const ObjectIds& ids, const State& state) {
  m_bodyList(world) = nullptr;
  auto row = state.bodies.begin();
  for (const auto& [id, body] : ids.bodies.entries()) {
    m_flags(*body) &= body_spare_flags;
    transfer_body(to_engine, *row++, *body);
    push_front(m_bodyList(world), *body);
    m_fixtureList(*body) = nullptr;
    m_jointList(*body) = nullptr;
    m_contactList(*body) = nullptr;
  }
  for (const auto& [id, fixture] : ids.fixtures.entries()) {
    m_next(*fixture) = std::exchange(m_fixtureList(*fixture->GetBody()), fixture);
  }
}

void restore_joints(b2World& world, const ObjectIds& ids, const State& state) {
  m_jointList(world) = nullptr;
  auto row = state.joints.begin();
  for (const auto& [id, joint] : ids.joints.entries()) {
    write_joint(*row++, *joint);
    push_front(m_jointList(world), *joint);
    push_edge(m_jointList(*joint->GetBodyA()), m_edgeA(*joint));
    push_edge(m_jointList(*joint->GetBodyB()), m_edgeB(*joint));
  }
}

}  // namespace

void restore_state(b2World& world, ObjectIds& ids, const State& state) {
  fill_contact_table();
  b2ContactManager& manager = m_contactManager(world);
  auto* const contact_listener = std::exchange(manager.m_contactListener, nullptr);
  auto* const destruction_listener = std::exchange(m_destructionListener(world), nullptr);

  reconcile(world, ids, state);
  restore_broad_phase(manager.m_broadPhase, state);
  restore_fixtures(m_nodes(m_tree(manager.m_broadPhase)), ids, state);
  b2Contact* const contacts = collect_contacts(manager, state);
  // Destroying a contact wakes its bodies, so they are written after that.
  restore_bodies(world, ids, state);
  link_contacts(manager, contacts);
  restore_joints(world, ids, state);
  transfer_world(to_engine, state, world);

  manager.m_contactListener = contact_listener;
  m_destructionListener(world) = destruction_listener;
}

}  // namespace rwd
