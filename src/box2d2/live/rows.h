#pragma once

// Between steps: an object's rows as a state holds them, and whether it still has given rows. A
// `has_` may say no where the rows would be the same after all, since it does not zero what is
// stale.

#include <array>
#include <cstring>
#include <span>

#include "base/id.h"
#include "box2d2/live/contact_lookup.h"
#include "box2d2/live/fields.h"

namespace rwd::fields {
namespace {

/// An `io` that gathers the bits in which a row and an object differ, with no branch.
struct Compare {
  template <class Field>
  void operator()(const Field& field, const auto& member) const {
    if constexpr (std::is_class_v<Field>) {
      using Words = std::array<std::uint64_t, sizeof(Field) / sizeof(std::uint64_t)>;
      const auto ours = std::bit_cast<Words>(field);
      const auto theirs = std::bit_cast<Words>(member);
      for (std::size_t i = 0; i < ours.size(); ++i) bits |= ours[i] ^ theirs[i];
    } else if constexpr (std::is_same_v<Field, float>) {
      bits |= std::bit_cast<std::uint32_t>(field) ^ std::bit_cast<std::uint32_t>(member);
    } else {
      bits |= static_cast<std::uint32_t>(field) ^
              static_cast<std::uint32_t>(static_cast<Field>(member));
    }
  }

  std::uint64_t& bits;
};

/// Copied, because GCC would fill it with a string instruction that costs more than the whole row.
template <class T>
T zeroed() {
  static constexpr std::array<std::byte, sizeof(T)> zeros{};
  const auto* volatile unknown_to_the_compiler = &zeros;
  return std::bit_cast<T>(*unknown_to_the_compiler);
}

/// `row` must start out zero, as in all that follow.
[[maybe_unused]] void read_body(BodyRow& row, Id id, b2Body& body, bool step_complete) {
  row.id = id;
  transfer_body(FromEngine{}, row, body);
  if (step_complete) row.alpha0 = 0;
}

/// `vertices` has `vertex_count(shape)` rows.
[[maybe_unused]] void read_fixture(FixtureRow& row, std::span<VertexRow> vertices, Id id, Id body,
                                   b2Fixture& fixture) {
  b2Shape& shape = *fixture.GetShape();
  row.id = id;
  row.body = body;
  row.shape = kind_of(shape);
  row.vertex_count = static_cast<std::uint32_t>(vertices.size());
  transfer_fixture(FromEngine{}, row, fixture);
  for (VertexRow& vertex : vertices) vertex.fixture = id;
  transfer_shape(FromEngine{}, row, vertices, shape);
  if (row.shape == ShapeKind::Edge && !row.one_sided) vertices[0].point = vertices[3].point = {};
}

/// The fixture's shape must be of the row's kind, and a chain of its length.
[[maybe_unused]] bool has_rows(b2Fixture& fixture, const FixtureRow& row,
                               std::span<const VertexRow> vertices) {
  std::uint64_t bits = 0;
  transfer_fixture(Compare{bits}, row, fixture);
  transfer_shape(Compare{bits}, row, vertices, *fixture.GetShape());
  return bits == 0;
}

[[maybe_unused]] std::span<b2FixtureProxy> proxies_of(b2Fixture& fixture) {
  return {m_proxies(fixture), static_cast<std::size_t>(m_proxyCount(fixture))};
}

[[maybe_unused]] ProxyRow proxy_row(const b2FixtureProxy& proxy) {
  return {proxy.proxyId, std::bit_cast<Bounds>(proxy.aabb)};
}

[[maybe_unused]] bool has_row(const b2FixtureProxy& proxy, const ProxyRow& row) {
  std::uint64_t bits = 0;
  Compare{bits}(row.node, proxy.proxyId);
  Compare{bits}(row.bounds, proxy.aabb);
  return bits == 0;
}

[[maybe_unused]] void read_contact(ContactRow& row, b2Contact& contact, bool step_complete) {
  row.node_a = node_a(contact);
  row.node_b = node_b(contact);
  transfer_contact(FromEngine{}, row, contact);
  if (!step_complete) return;
  row.toi = 0;
  row.toi_count = 0;
  row.has_toi = false;
}

/// A tree has two nodes for each tile of a level, so this compares whole words.
[[maybe_unused]] bool has_row(const b2TreeNode& node, const NodeRow& row) {
  if (node.height < 0) return row.height == node.height && row.parent == node.parent;
  std::uint64_t bits = 0;
  const Compare compare{bits};
  compare(row.bounds, node.aabb);
  compare(std::array{row.parent, row.child1}, std::array{node.parent, node.child1});
  compare(row.child2, node.child2);
  compare(row.height, node.height);
  compare(row.moved, node.moved);
  return bits == 0;
}

[[maybe_unused]] void read_world(State& state, const b2World& world, NextIds next_ids) {
  transfer_world(FromEngine{}, state, world);
  const b2DynamicTree& tree = m_tree(world.GetContactManager().m_broadPhase);
  state.world.next_ids = next_ids;
  state.world.tree_root = m_root(tree);
  state.world.first_free_node = m_freeList(tree);
}

[[maybe_unused]] void read_moves(std::vector<MoveRow>& moves, const b2BroadPhase& broad_phase) {
  moves.clear();
  for (const int32 moved : std::span(m_moveBuffer(broad_phase), m_moveCount(broad_phase))) {
    if (moved != b2BroadPhase::e_nullProxy) moves.push_back({moved});
  }
}

}  // namespace
}  // namespace rwd::fields
