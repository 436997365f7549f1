#include "box2d3/state/row_types.h"

#include <algorithm>

namespace rwd::box2d3 {
namespace {

constexpr Home no_home{no_slot, no_slot, no_slot};

void zero_from(auto& member, std::size_t first_byte) {
  const auto bytes = std::as_writable_bytes(std::span(&member, 1));
  std::ranges::fill(bytes.subspan(std::min(first_byte, bytes.size())), std::byte{});
}

// Of a free slot, Box2D reads only the generation and the marks that say it is free.

void tidy(auto& /*row*/) {}

void tidy(Body& body) {
  if (body.slot == no_slot)
    body = {.links = {.set = no_slot, .index = no_slot},
            .slot = no_slot,
            .generation = body.generation};
  const Bytes name = bytes_of(body.name).first(sizeof(Name) - 1);
  zero_from(body.name, std::ranges::find(name, std::byte{}) - name.begin());
}

void tidy(Shape& shape) {
  if (shape.slot == no_slot) shape = {.slot = no_slot, .generation = shape.generation};
  if (shape.type != ShapeKind::Polygon) return;
  const auto count = static_cast<std::size_t>(std::clamp(shape.polygon.count, 0, 8));
  zero_from(shape.polygon.vertices, count * sizeof(Vec2));
  zero_from(shape.polygon.normals, count * sizeof(Vec2));
}

void tidy(Joint& joint) {
  if (joint.slot == no_slot)
    joint = {.home = no_home, .slot = no_slot, .generation = joint.generation};
}

void tidy(Contact& contact) {
  if (contact.slot == no_slot) contact = {.home = no_home, .slot = no_slot};
}

void tidy(Island& island) {
  if (island.slot == no_slot) island = {.set = no_slot, .index = no_slot, .slot = no_slot};
}

void tidy(Chain& chain) {
  if (chain.slot == no_slot) chain = {.slot = no_slot, .generation = chain.generation};
}

void tidy(Node& node) {
  if ((node.flags & node_is_allocated) == 0) node = {.parent = node.parent};
}

void tidy(Manifold& manifold) {
  if (manifold.point_count < 2) manifold.point2 = {};
  if (manifold.point_count < 1) manifold.point1 = {};
}

void tidy(BeginEvent& event) { tidy(event.manifold); }

void tidy(ContactSim& sim) {
  tidy(sim.manifold);
  // It is uninitialised until the contact's first update, and each update sets it.
  if ((sim.flags & sim_is_touching) == 0) sim.rolling_resistance = 0;
  Simplex& simplex = sim.simplex;
  if (simplex.count < 3) simplex.a3 = simplex.b3 = 0;
  if (simplex.count < 2) simplex.a2 = simplex.b2 = 0;
  if (simplex.count < 1) simplex.a1 = simplex.b1 = 0;
}

template <class T>
void make_comparable(T& row) {
  if constexpr (requires { row.manifold; }) {
    // The sign of this zero depends on which contacts share a SIMD register.
    if (row.manifold.rolling_impulse == 0) row.manifold.rolling_impulse = 0;
  }
  static const bool has_labels = std::ranges::any_of(
      leaves_of<T>(), [](const Leaf& leaf) { return leaf.field.roles.is_label; });
  if (has_labels) clear_fields<&Roles::is_label>(row);
}

void clear_user_data([[maybe_unused]] auto& row) {
  if constexpr (requires { row.user_data; }) row.user_data = 0;
}

template <class T>
RowType row_type(std::string_view name, std::vector<T> Rows::* /*member*/) {
  static_assert(sizeof(T) <= sizeof(AnyRow));
  return {name,
          sizeof(T),
          leaves_of<T>(),
          [](std::byte* row) { tidy(*reinterpret_cast<T*>(row)); },
          [](std::byte* row) { make_comparable(*reinterpret_cast<T*>(row)); },
          [](std::byte* row) { clear_user_data(*reinterpret_cast<T*>(row)); }};
}

}  // namespace

const RowType& type_of(Kind kind) {
  static const std::array types = [] {
    std::array<RowType, kind_count> all;
    std::size_t next = 0;
    for_each_member(
        Rows(), [&](Member member, auto rows) { all.at(next++) = row_type(member.name, rows); });
    return all;
  }();
  return types[kind];
}

}  // namespace rwd::box2d3
