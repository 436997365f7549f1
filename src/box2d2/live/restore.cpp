#include "box2d2/live/restore.h"

#include <utility>

#include "box2d2/live/contact_table.h"
#include "box2d2/live/joint_fields.h"
#include "box2d2/live/reconcile.h"
#include "box2d2/live/rows.h"
#include "box2d2/state/tables.h"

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

template <class Edge>
void unlink_edge(Edge*& head, Edge& edge) {
  (edge.prev != nullptr ? edge.prev->next : head) = edge.next;
  if (edge.next != nullptr) edge.next->prev = edge.prev;
}

// Box2D grows its own arrays, since only it knows for sure which allocator they are from. It
// doubles one that is full. Their content is about to be overwritten.

void make_room_for_nodes(b2DynamicTree& tree, int32 count) {
  while (m_nodeCapacity(tree) < count) {
    m_nodeCount(tree) = m_nodeCapacity(tree);
    m_root(tree) = m_freeList(tree) = b2_nullNode;
    tree.CreateProxy({{0, 0}, {0, 0}}, nullptr);
  }
}

void make_room_for_moves(b2BroadPhase& broad_phase, int32 count) {
  while (m_moveCapacity(broad_phase) < count) {
    m_moveCount(broad_phase) = m_moveCapacity(broad_phase);
    broad_phase.TouchProxy(b2BroadPhase::e_nullProxy);
  }
}

void restore_broad_phase(b2BroadPhase& broad_phase, const State& state, std::size_t node_count) {
  b2DynamicTree& tree = m_tree(broad_phase);
  const auto capacity = static_cast<int32>(state.nodes.size());
  make_room_for_nodes(tree, capacity);
  m_nodeCapacity(tree) = capacity;
  m_root(tree) = state.world.tree_root;
  m_freeList(tree) = state.world.first_free_node;
  m_proxyCount(broad_phase) = static_cast<int32>(state.proxies.size());
  m_nodeCount(tree) = std::max(0, 2 * m_proxyCount(broad_phase) - 1);
  b2TreeNode* node = m_nodes(tree);
  for (const NodeRow& row : std::span(state.nodes).first(node_count)) {
    if (!has_row(*node, row)) {
      // A leaf's is set with its fixture.
      if (row.height != 0) node->userData = nullptr;
      transfer_node(to_engine, row, *node);
    }
    ++node;
  }

  const auto move_count = static_cast<int32>(state.moves.size());
  make_room_for_moves(broad_phase, move_count);
  m_moveCount(broad_phase) = move_count;
  std::ranges::transform(state.moves, m_moveBuffer(broad_phase), &MoveRow::node);
}

void restore_fixture(b2TreeNode* nodes, b2Fixture& fixture, const State& state,
                     const FixturePlace& place) {
  const FixtureRow& row = state.fixtures[place.row];
  transfer_fixture(to_engine, row, fixture);
  transfer_shape(to_engine, row,
                 std::span(state.vertices).subspan(place.first_vertex, row.vertex_count),
                 *fixture.GetShape());
  m_proxyCount(fixture) = static_cast<int32>(place.proxy_count);
  for (int32 child = 0; b2FixtureProxy & proxy : proxies_of(fixture)) {
    const ProxyRow& proxy_row = state.proxies[place.first_proxy + child];
    proxy = {std::bit_cast<b2AABB>(proxy_row.bounds), &fixture, child++, proxy_row.node};
    nodes[proxy.proxyId].userData = &proxy;
  }
}

void restore_fixtures(b2TreeNode* nodes, const ObjectIds& ids, const State& state,
                      const Part& part) {
  const std::span live = ids.fixtures.entries();
  for (const FixturePlace& place : part.old_fixtures)
    restore_fixture(nodes, *live[place.row].object, state, place);
  BodyFinder owners(state);
  for (FixturePlace place = part.first_young_fixture; place.row < live.size();
       place = place.next(state)) {
    const FixtureRow& row = state.fixtures[place.row];
    place.proxy_count = owners(row.body).enabled ? child_count(row) : 0;
    restore_fixture(nodes, *live[place.row].object, state, place);
  }
}

/// Gives the world the state's contacts, in their order. Those that it has keep their addresses.
class ContactRestorer {
 public:
  ContactRestorer(b2ContactManager& manager, const State& state)
      : manager_(manager), nodes_(m_nodes(m_tree(manager.m_broadPhase))), rows_(state.contacts) {}

  void run() {
    const auto count = static_cast<int32>(rows_.size());
    const b2Contact* const newest_kept = write_those_in_place();
    b2Contact* const others = collect_the_rest();
    while (manager_.m_contactList != newest_kept) manager_.Destroy(manager_.m_contactList);
    link(others);
    manager_.m_contactCount = count;
  }

 private:
  [[nodiscard]] const b2FixtureProxy& proxy(std::int32_t node) const {
    return *static_cast<const b2FixtureProxy*>(nodes_[node].userData);
  }

  static void write(const ContactRow& row, b2Contact& contact) {
    m_flags(contact) = 0;
    transfer_contact(to_engine, row, contact);
  }

  /// The oldest contacts are mostly the right ones. Returns the last of them.
  b2Contact* write_those_in_place() {
    b2Contact* next = manager_.m_contactList;
    while (next != nullptr && m_next(*next) != nullptr) next = m_next(*next);
    b2Contact* last = nullptr;
    for (; next != nullptr && !rows_.empty() &&
           joins(*next, proxy(rows_[0].node_a), proxy(rows_[0].node_b));
         rows_ = rows_.subspan(1)) {
      write(rows_[0], *next);
      last = std::exchange(next, m_prev(*next));
    }
    return last;
  }

  /// Takes them out of all lists, or makes them. Returns the oldest, whose `m_next` leads to the
  /// newer ones.
  b2Contact* collect_the_rest() {
    b2Contact* oldest = nullptr;
    b2Contact* expected = manager_.m_contactList;  // Survivors keep their order, so try the next.
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
      const b2FixtureProxy& a = proxy(row->node_a);
      const b2FixtureProxy& b = proxy(row->node_b);
      b2Contact* contact =
          expected != nullptr && joins(*expected, a, b) ? expected : find_contact(a, b);
      if (contact != nullptr) {
        expected = contact->GetNext();
        unlink(*contact);
      } else {
        contact = OpenContact::Create(a.fixture, a.childIndex, b.fixture, b.childIndex,
                                      manager_.m_allocator);
      }
      write(*row, *contact);
      m_next(*contact) = std::exchange(oldest, contact);
    }
    return oldest;
  }

  void unlink(b2Contact& contact) {
    (m_prev(contact) != nullptr ? m_next(*m_prev(contact)) : manager_.m_contactList) =
        m_next(contact);
    if (m_next(contact) != nullptr) m_prev(*m_next(contact)) = m_prev(contact);
    unlink_edge(m_contactList(*contact.GetFixtureA()->GetBody()), m_nodeA(contact));
    unlink_edge(m_contactList(*contact.GetFixtureB()->GetBody()), m_nodeB(contact));
  }

  void link(b2Contact* oldest) {
    while (oldest != nullptr) {
      b2Contact& contact = *std::exchange(oldest, m_next(*oldest));
      b2Body* a = contact.GetFixtureA()->GetBody();
      b2Body* b = contact.GetFixtureB()->GetBody();
      push_front(manager_.m_contactList, contact);
      push_edge(m_contactList(*a), m_nodeA(contact) = {b, &contact, nullptr, nullptr});
      push_edge(m_contactList(*b), m_nodeB(contact) = {a, &contact, nullptr, nullptr});
    }
  }

  b2ContactManager& manager_;
  const b2TreeNode* nodes_;
  std::span<const ContactRow> rows_;  // Those that are still to be written.
};

void restore_bodies(const ObjectIds& ids, const State& state, const Part& part) {
  const auto restore_body = [&](std::size_t row) {
    b2Body& body = *ids.bodies.entries()[row].object;
    m_flags(body) &= body_spare_flags;
    transfer_body(to_engine, state.bodies[row], body);
  };
  std::ranges::for_each(part.old_bodies, restore_body);
  for (std::size_t row = part.first_young_body; row < state.bodies.size(); ++row) restore_body(row);
}

/// A gear may have outlived its joints, or the bodies that those are on.
void link_gear(b2GearJoint& gear, const GearRow& row, const ObjectIds& ids) {
  m_joint1(gear) = ids.joints.find(row.joint1);
  m_joint2(gear) = ids.joints.find(row.joint2);
  m_typeA(gear) = m_joint1(gear)->GetType();
  m_typeB(gear) = m_joint2(gear)->GetType();
  m_bodyC(gear) = ids.bodies.find(row.body_c);
  m_bodyD(gear) = ids.bodies.find(row.body_d);
}

void restore_joints(const ObjectIds& ids, const State& state) {
  for (auto entry = ids.joints.entries().begin(); const JointRow& row : state.joints) {
    b2Joint& joint = *(entry++)->object;
    write_joint(row, joint);
    if (row.type == JointKind::Gear) link_gear(static_cast<b2GearJoint&>(joint), row.gear, ids);
  }
}

void put_bodies_in_id_order(b2World& world, const ObjectIds& ids, Unmoved old) {
  m_bodyList(world) = old.bodies > 0 ? ids.bodies.entries()[old.bodies - 1].object : nullptr;
  if (old.bodies > 0) m_prev(*m_bodyList(world)) = nullptr;
  for (const auto& [id, body] : ids.bodies.entries().subspan(old.bodies)) {
    push_front(m_bodyList(world), *body);
    m_fixtureList(*body) = nullptr;
  }
  for (const auto& [id, fixture] : ids.fixtures.entries().subspan(old.fixtures))
    m_next(*fixture) = std::exchange(m_fixtureList(*fixture->GetBody()), fixture);
}

void put_joints_in_id_order(b2World& world, const ObjectIds& ids) {
  for (const auto& [id, body] : ids.bodies.entries()) m_jointList(*body) = nullptr;
  m_jointList(world) = nullptr;
  for (const auto& [id, joint] : ids.joints.entries()) {
    push_front(m_jointList(world), *joint);
    push_edge(m_jointList(*joint->GetBodyA()), m_edgeA(*joint));
    push_edge(m_jointList(*joint->GetBodyB()), m_edgeB(*joint));
  }
}

/// Until the scope ends, the game's listeners hear nothing.
class Silence {
 public:
  explicit Silence(b2World& world)
      : world_(world),
        contacts_(std::exchange(m_contactManager(world).m_contactListener, nullptr)),
        destruction_(std::exchange(m_destructionListener(world), nullptr)) {}
  Silence(const Silence&) = delete;

  ~Silence() {
    m_contactManager(world_).m_contactListener = contacts_;
    m_destructionListener(world_) = destruction_;
  }

 private:
  b2World& world_;
  b2ContactListener* contacts_;
  b2DestructionListener* destruction_;
};

}  // namespace

void overwrite_state(b2World& world, const ObjectIds& ids, const State& state, const Part& part) {
  fill_contact_table();
  const Silence silence(world);
  b2ContactManager& manager = m_contactManager(world);
  restore_broad_phase(manager.m_broadPhase, state, part.first_nodes.value_or(state.nodes.size()));
  restore_fixtures(m_nodes(m_tree(manager.m_broadPhase)), ids, state, part);
  ContactRestorer(manager, state).run();
  // Destroying a contact wakes its bodies, so they are written after that.
  restore_bodies(ids, state, part);
  restore_joints(ids, state);
  transfer_world(to_engine, state, world);
}

void restore_state(b2World& world, ObjectIds& ids, const State& state) {
  fill_contact_table();
  const Silence silence(world);
  reconcile(world, ids, state, {});
  put_bodies_in_id_order(world, ids, {});
  put_joints_in_id_order(world, ids);
  overwrite_state(world, ids, state, {});
}

void restore_young(b2World& world, ObjectIds& ids, const State& state, Unmoved old,
                   const Part& part) {
  fill_contact_table();
  const Silence silence(world);
  reconcile(world, ids, state, old);
  put_bodies_in_id_order(world, ids, old);
  overwrite_state(world, ids, state, part);
}

}  // namespace rwd
