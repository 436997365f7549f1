#include "box2d3/state/arrays.h"

namespace rwd::box2d3 {
namespace {

/// It grows by half, and starts with this many.
constexpr std::size_t least_nodes = 16;

class TreeCheck {
 public:
  TreeCheck(const Arrays& arrays, int tree)
      : arrays_(arrays),
        tree_(tree),
        nodes_(arrays.image.rows<Node>({RWD3_NODES, static_cast<std::uint32_t>(tree)})) {}

  bool passes(const Tree& head) {
    if (nodes_.size() < least_nodes || !are_all_sound(head.root) || head.node_count != used_ ||
        head.leaf_count != leaves_)
      return false;
    int free = 0;
    for (int slot = head.first_free; slot != no_slot; slot = nodes_[slot].parent) {
      if (!has(slot) || nodes_[slot].flags != 0 || ++free > std::ssize(nodes_)) return false;
    }
    return used_ + free == std::ssize(nodes_);
  }

 private:
  [[nodiscard]] bool has(int slot) const { return slot >= 0 && slot < std::ssize(nodes_); }

  /// Bodies on one spot make a tree as deep as it has leaves.
  bool are_all_sound(int root) {
    if (root != no_slot) waiting_.emplace_back(root, no_slot);
    while (!waiting_.empty()) {
      const auto [slot, parent] = waiting_.back();
      waiting_.pop_back();
      if (!has(slot) || !is_sound(slot, parent)) return false;
    }
    return true;
  }

  bool is_sound(int slot, int parent) {
    const Node& node = nodes_[slot];
    const bool is_leaf = (node.flags & node_is_leaf) != 0;
    if ((node.flags & node_is_allocated) == 0 || node.parent != parent ||
        is_leaf != (node.height == 0))
      return false;
    ++used_;
    if (!is_leaf) {
      waiting_.insert(waiting_.end(), {{node.child1, slot}, {node.child2, slot}});
      return node.child1 != node.child2 && has(node.child1) && has(node.child2) &&
             node.height == 1 + std::max(nodes_[node.child1].height, nodes_[node.child2].height);
    }
    ++leaves_;
    const Shape* shape = Arrays::find(arrays_.shapes, node.child1);
    return shape != nullptr && node.child2 == 0 && shape->proxy_key == 4 * slot + tree_;
  }

  const Arrays& arrays_;
  int tree_;
  std::span<const Node> nodes_;
  std::vector<std::pair<int, int>> waiting_;  // Nodes, and their parents.
  int used_ = 0;
  int leaves_ = 0;
};

const Node* leaf_of(const Arrays& arrays, int proxy_key) {
  const Node* node = arrays.find<Node>(RWD3_NODES, proxy_key & 3, proxy_key >> 2);
  return node != nullptr && (node->flags & node_is_leaf) != 0 ? node : nullptr;
}

}  // namespace

Result<> check_trees(const Arrays& arrays) {
  for (int tree = 0; const Tree& head : arrays.image.rows<Tree>({RWD3_TREES}))
    RWD_TRY(require(TreeCheck(arrays, tree++).passes(head), "a broad-phase tree is broken"));
  RWD_TRY(require_of_each(
      arrays.shapes,
      [&](const Shape& shape) {
        const Body& body = arrays.bodies[shape.body_slot];
        if (body.links.set == disabled_set) return shape.proxy_key == no_slot;
        const Node* leaf = leaf_of(arrays, shape.proxy_key);
        return leaf != nullptr && leaf->child1 == shape.slot &&
               (shape.proxy_key & 3) == static_cast<int>(body.type);
      },
      "a shape lacks its place in the broad phase"));
  std::vector<bool> has_moved(arrays.shapes.size());
  for (const auto [key] : arrays.image.rows<Slot>({RWD3_MOVES})) {
    const Node* leaf = leaf_of(arrays, key);
    RWD_TRY(require(leaf != nullptr && !has_moved[leaf->child1], "a move is of no shape"));
    has_moved[leaf->child1] = true;
  }
  return {};
}

}  // namespace rwd::box2d3
