#pragma once

// What there is to know of each kind of row, all derived from schemas/box2d3.fbs.

#include <optional>

#include "base/hash.h"
#include "base/leaves.h"
#include "schema/box2d3.h"

#include "box2d3/glue/glue.h"

namespace rwd::box2d3 {

using Kind = rwd3_kind;
inline constexpr std::size_t kind_count = RWD3_KIND_COUNT;

inline constexpr int no_slot = -1;
inline constexpr int static_set = 0;
inline constexpr int disabled_set = 1;
inline constexpr int awake_set = 2;
inline constexpr int static_tree = 0;
inline constexpr int tree_count = 3;
inline constexpr int color_count = 12;

inline constexpr std::uint32_t contact_is_touching = 0x1;
inline constexpr std::uint32_t sim_is_touching = 0x1'0000;
inline constexpr std::uint16_t node_is_allocated = 0x1;
inline constexpr std::uint16_t node_is_leaf = 0x4;

/// Room for a row of any kind.
struct alignas(8) AnyRow {
  std::array<std::byte, sizeof(JointSim)> bytes;

  [[nodiscard]] std::byte* data() { return bytes.data(); }
};

struct RowType {
  std::string_view name;
  std::size_t size = 0;
  std::span<const Leaf> leaves;

  /// Zeroes what Box2D has left stale or uninitialised.
  void (*tidy)(std::byte* row) = nullptr;

  /// After that: zeroes what two peers in sync need not agree on.
  void (*make_comparable)(std::byte* row) = nullptr;

  /// Or zeroes only what a restore leaves as it is.
  void (*clear_user_data)(std::byte* row) = nullptr;
};

[[nodiscard]] const RowType& type_of(Kind kind);

/// The kind whose rows each own an array of this kind, if there is one.
[[nodiscard]] constexpr std::optional<Kind> owners_of(Kind kind) {
  if (kind == RWD3_CHAIN_SHAPES || kind == RWD3_CHAIN_MATERIALS) return RWD3_CHAINS;
  if (kind == RWD3_OVERLAPS) return RWD3_SENSORS;
  if (kind >= RWD3_BODY_SIMS && kind <= RWD3_ISLAND_SIMS) return RWD3_SETS;
  return std::nullopt;
}

/// Calls `visit(kind, member)` for each member of `Rows`.
void for_each_kind(auto visit) {
  int kind = 0;
  for_each_member(Rows(), [&](Member, auto member) { visit(static_cast<Kind>(kind++), member); });
}

/// Zeroes the fields that have this role.
template <bool Roles::* role, class T>
void clear_fields(T& row) {
  using Words = std::array<std::uint32_t, sizeof(T) / 4>;
  static const Words kept = [] {
    std::array<std::uint8_t, sizeof(T)> mask{};
    for (const Leaf& leaf : leaves_of<T>())
      if (!(leaf.field.roles.*role))
        std::fill_n(&mask.at(leaf.field.offset), leaf.field.size, 0xff);
    return std::bit_cast<Words>(mask);
  }();
  Words words;
  std::memcpy(words.data(), &row, sizeof row);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] &= kept[i];
  std::memcpy(static_cast<void*>(&row), words.data(), sizeof row);
}

[[nodiscard]] inline std::array<Vec2, 8> array_of(const Points& points) {
  return std::bit_cast<std::array<Vec2, 8>>(points);
}

}  // namespace rwd::box2d3
