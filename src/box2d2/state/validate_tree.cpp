#include "box2d2/state/validate_tree.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/fail.h"
#include "base/id.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

constexpr std::int32_t no_node = -1;

/// The fixture that each node is a proxy of, or null.
using Owners = std::vector<const FixtureRow*>;

Error invalid(std::string_view problem) {
  return fail(Reason::Damaged, "invalid state: {}", problem);
}

template <class T>
const T* at(const std::vector<T>& items, std::int32_t index) {
  return index >= 0 && std::cmp_less(index, items.size()) ? &items[index] : nullptr;
}

const FixtureRow* owner(const Owners& owners, std::int32_t node) {
  return at(owners, node) != nullptr ? owners[node] : nullptr;
}

Result<Owners> find_owners(const State& state) {
  Owners owners(state.nodes.size());
  auto proxy = state.proxies.begin();
  for (const FixtureRow& fixture : state.fixtures) {
    if (!find_id(state.bodies, fixture.body)->enabled) continue;
    for (std::size_t child = 0; child < child_count(fixture); ++child, ++proxy) {
      const NodeRow* node = at(state.nodes, proxy->node);
      if (node == nullptr || node->height != 0 || owners[proxy->node] != nullptr) {
        return invalid("a proxy has no leaf of its own");
      }
      owners[proxy->node] = &fixture;
    }
  }

  return owners;
}

/// Parents and children agree and heights fall towards the leaves, so there is no cycle, and only
/// the root lacks a parent, so there is one tree.
bool is_linked(const State& state, const Owners& owners, std::int32_t id) {
  const NodeRow& node = state.nodes[id];
  const NodeRow* parent = at(state.nodes, node.parent);
  const bool hangs = id == state.world.tree_root
                         ? node.parent == no_node
                         : parent != nullptr && parent->height > 0 &&
                               (parent->child1 == id || parent->child2 == id);
  if (!hangs) return false;
  if (node.height == 0)
    return node.child1 == no_node && node.child2 == no_node && owners[id] != nullptr;
  const NodeRow* child1 = at(state.nodes, node.child1);
  const NodeRow* child2 = at(state.nodes, node.child2);
  return child1 != nullptr && child2 != nullptr && child1 != child2 && child1->parent == id &&
         child2->parent == id && std::min(child1->height, child2->height) >= 0 &&
         node.height == 1 + std::max(child1->height, child2->height);
}

Result<> check_nodes(const State& state, const Owners& owners) {
  // Box2D doubles the capacity when it runs out.
  if (state.nodes.empty()) return invalid("the tree has no capacity");
  std::size_t free_count = 0;
  for (std::int32_t id = 0; std::cmp_less(id, state.nodes.size()); ++id) {
    if (state.nodes[id].height == -1) {
      ++free_count;
    } else if (!is_linked(state, owners, id)) {
      return invalid("the tree's nodes do not form a tree");
    }
  }
  const NodeRow* root = at(state.nodes, state.world.tree_root);
  if (state.world.tree_root != no_node && (root == nullptr || root->height < 0)) {
    return invalid("the tree has no root");
  }
  std::int32_t next = state.world.first_free_node;
  for (; free_count > 0; --free_count) {
    const NodeRow* node = at(state.nodes, next);
    if (node == nullptr || node->height != -1) break;
    next = node->parent;
  }
  if (free_count != 0 || next != no_node) return invalid("the tree's free list is broken");
  return {};
}

Result<> check_moves(const State& state, const Owners& owners) {
  for (const MoveRow& move : state.moves) {
    if (owner(owners, move.node) == nullptr) return invalid("the move buffer names no proxy");
  }
  return {};
}

/// Box2D has a contact class for these ordered pairs only.
bool can_touch(ShapeKind a, ShapeKind b) {
  return b == ShapeKind::Circle || (b == ShapeKind::Polygon && a != ShapeKind::Circle);
}

Result<> check_contacts(const State& state, const Owners& owners) {
  std::vector<std::pair<std::int32_t, std::int32_t>> pairs;
  pairs.reserve(state.contacts.size());
  const auto is_dynamic = [&](const FixtureRow& fixture) {
    return find_id(state.bodies, fixture.body)->type == BodyType::Dynamic;
  };
  for (const ContactRow& contact : state.contacts) {
    const FixtureRow* a = owner(owners, contact.node_a);
    const FixtureRow* b = owner(owners, contact.node_b);
    if (a == nullptr || b == nullptr || a->body == b->body || !can_touch(a->shape, b->shape) ||
        contact.point_count > 2) {
      return invalid("a contact does not fit its fixtures");
    }
    if (!is_dynamic(*a) && !is_dynamic(*b)) return invalid("a contact has no dynamic body");
    pairs.emplace_back(std::minmax(contact.node_a, contact.node_b));
  }
  std::ranges::sort(pairs);
  if (std::ranges::adjacent_find(pairs) != pairs.end()) return invalid("a contact is repeated");
  return {};
}

}  // namespace

Result<> validate_tree(const State& state) {
  RWD_LET(owners, find_owners(state));
  RWD_TRY(check_nodes(state, owners));
  RWD_TRY(check_moves(state, owners));
  return check_contacts(state, owners);
}

}  // namespace rwd
