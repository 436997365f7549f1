#include "box2d2/state/renumber.h"

#include <numeric>
#include <utility>

#include "box2d2/state/tables.h"

namespace rwd {
namespace {

struct FixtureRows {
  Id id;
  std::size_t row;
  std::size_t first_vertex;
  std::size_t first_proxy;
  std::size_t proxy_count;
};

template <class T>
Id renumbered(Id old, const std::vector<T>& rows, const std::vector<Id>& new_ids) {
  return new_ids[find_id(rows, old) - rows.data()];
}

template <class T>
void copy_renumbered(const std::vector<T>& from, std::vector<T>& to, auto renumber_row) {
  to = from;
  for (T& row : to) renumber_row(row);
  if (!std::ranges::is_sorted(to, {}, &T::id)) std::ranges::sort(to, {}, &T::id);
}

}  // namespace

void Renumbering::set_to_list_order(const State& state) {
  bodies.resize(state.bodies.size());
  joints.resize(state.joints.size());
  std::iota(bodies.begin(), bodies.end(), 0);
  std::iota(joints.begin(), joints.end(), 0);

  fixtures.resize(state.fixtures.size());
  std::vector<Id> next_in_body(bodies.size());
  // Until the last loop, `fixtures` holds each one's body.
  for (std::size_t i = 0; i < fixtures.size(); ++i)
    ++next_in_body[fixtures[i] = renumbered(state.fixtures[i].body, state.bodies, bodies)];
  for (Id first = 0; Id & next : next_in_body) first += std::exchange(next, first);
  for (Id& fixture : fixtures) fixture = next_in_body[fixture]++;
  next_ids = {static_cast<Id>(bodies.size()), static_cast<Id>(fixtures.size()),
              static_cast<Id>(joints.size())};
}

void Renumbering::apply(const State& from, State& to) const {
  const auto body = [&](Id& id) { id = renumbered(id, from.bodies, bodies); };
  const auto joint = [&](Id& id) { id = renumbered(id, from.joints, joints); };
  to.settings = from.settings;
  to.world = from.world;
  to.world.next_ids = next_ids;
  copy_renumbered(from.bodies, to.bodies, [&](BodyRow& row) { body(row.id); });
  copy_renumbered(from.parked, to.parked, [&](ParkedRow& row) { body(row.id); });
  copy_renumbered(from.joints, to.joints, [&](JointRow& row) {
    joint(row.id);
    body(row.body_a);
    body(row.body_b);
    if (row.type != JointKind::Gear) return;
    joint(row.gear.joint1);
    joint(row.gear.joint2);
    body(row.gear.body_c);
    body(row.gear.body_d);
  });
  apply_to_fixtures(from, to);
  // These name nodes of the tree, which have nothing to do with ids.
  to.contacts = from.contacts;
  to.nodes = from.nodes;
  to.moves = from.moves;
}

/// Vertices and proxies follow their fixtures' order.
void Renumbering::apply_to_fixtures(const State& from, State& to) const {
  std::vector<FixtureRows> fixture_rows(from.fixtures.size());
  std::size_t vertex = 0;
  std::size_t proxy = 0;
  for (std::size_t i = 0; i < from.fixtures.size(); ++i) {
    const FixtureRow& row = from.fixtures[i];
    const std::size_t proxy_count = find_id(from.bodies, row.body)->enabled ? child_count(row) : 0;
    fixture_rows[i] = {fixtures[i], i, vertex, proxy, proxy_count};
    vertex += row.vertex_count;
    proxy += proxy_count;
  }
  if (!std::ranges::is_sorted(fixtures)) std::ranges::sort(fixture_rows, {}, &FixtureRows::id);

  to.fixtures.clear();
  to.vertices.clear();
  to.proxies.clear();
  for (const auto& [id, index, first_vertex, first_proxy, proxy_count] : fixture_rows) {
    FixtureRow& row = to.fixtures.emplace_back(from.fixtures[index]);
    row.id = id;
    row.body = renumbered(row.body, from.bodies, bodies);
    for (const VertexRow& old : std::span(from.vertices).subspan(first_vertex, row.vertex_count))
      to.vertices.emplace_back(old).fixture = id;
    for (const ProxyRow& old : std::span(from.proxies).subspan(first_proxy, proxy_count))
      to.proxies.push_back(old);
  }
}

}  // namespace rwd
