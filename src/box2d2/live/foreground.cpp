#include "box2d2/live/foreground.h"

#include <cmath>

#include "base/hash.h"
#include "box2d2/live/engine.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

bool survives_adding_zero(float value) { return std::isnormal(value) || same_bits(value, 0.0F); }

bool has_rotation_of_angle(const BodyRow& body) {
  if (body.angle == 0) return same_bits(body.rotation, Rotation{1, 0});
  const b2Rot rotation(body.angle);
  return same_bits(body.rotation, Rotation{rotation.c, rotation.s});
}

}  // namespace

bool is_scenery(const BodyRow& body) {
  constexpr Vec2 zero{};
  return body.type == BodyType::Static && body.enabled && survives_adding_zero(body.position.x) &&
         survives_adding_zero(body.position.y) && survives_adding_zero(body.angle) &&
         same_bits(body.center, body.position) && same_bits(body.center0, body.position) &&
         same_bits(body.angle0, body.angle) && same_bits(body.mass_data, MassRow{}) &&
         same_bits(body.linear_velocity, zero) && same_bits(body.angular_velocity, 0.0F) &&
         same_bits(body.force, zero) && same_bits(body.torque, 0.0F) && has_rotation_of_angle(body);
}

bool Foreground::note(const State& now, std::span<const FixturePlace> places,
                      const StateDelta& undo, Unmoved unmoved) {
  const TableDelta<NodeRow>& nodes = undo.of<NodeRow>();
  if (nodes.has_splices()) {
    has_counted_nodes_ = false;
  } else if (!nodes.is_empty()) {
    used_nodes =
        std::max<std::size_t>(used_nodes, nodes.runs.back().row + nodes.runs.back().removed);
  }
  keep_first(unmoved);
  if (!touches_scenery(now, places, undo)) return !nodes.has_splices();
  // Scenery that has changed may be scenery no more.
  keep_first({});
  return false;
}

void Foreground::keep_first(Unmoved rows) {
  has_body.resize(std::min(has_body.size(), rows.bodies));
  classified_fixtures_ = std::min(classified_fixtures_, rows.fixtures);
  while (!bodies.empty() && bodies.back() >= has_body.size()) bodies.pop_back();
  while (!fixtures.empty() && fixtures.back().row >= classified_fixtures_) fixtures.pop_back();
}

/// Among the rows that are classified.
bool Foreground::touches_scenery(const State& now, std::span<const FixturePlace> places,
                                 const StateDelta& undo) const {
  const FixturePlace end = place_after(now, places.first(classified_fixtures_));
  bool touches = false;
  const auto check_fixture = [&](std::size_t row) {
    touches = touches || (row < end.row && !has_body[places[row].body]);
  };
  undo.of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& /*old*/) {
    touches = touches || (row < has_body.size() && !has_body[row]);
  });
  undo.of<FixtureRow>().for_each_replaced(
      [&](std::size_t row, const FixtureRow& /*old*/) { check_fixture(row); });
  undo.of<VertexRow>().for_each_replaced([&](std::size_t row, const VertexRow& old) {
    if (row < end.first_vertex)
      check_fixture(find_id(now.fixtures, old.fixture) - now.fixtures.data());
  });
  undo.of<ProxyRow>().for_each_replaced([&](std::size_t row, const ProxyRow& /*old*/) {
    touches = touches || (row < end.first_proxy && !has_proxy[row]);
  });
  return touches;
}

void Foreground::complete(const State& state, std::span<const FixturePlace> places) {
  make_room(has_body, state.bodies.size());
  const std::size_t first_new = has_body.size();
  has_body.resize(state.bodies.size(), true);
  // A body with no fixture yet is no scenery, since the game may still be setting it up.
  for (const FixturePlace& place : places.subspan(classified_fixtures_)) {
    if (place.body >= first_new && place.index_in_body == 0)
      has_body[place.body] = !is_scenery(state.bodies[place.body]);
  }
  for (std::size_t row = first_new; row < has_body.size(); ++row)
    if (has_body[row]) bodies.push_back(static_cast<std::uint32_t>(row));
  make_room(has_proxy, state.proxies.size());
  has_proxy.resize(state.proxies.size());
  for (const FixturePlace& place :
       places.subspan(std::exchange(classified_fixtures_, places.size()))) {
    if (has_body[place.body]) fixtures.push_back(place);
    std::fill_n(has_proxy.begin() + place.first_proxy, place.proxy_count, has_body[place.body]);
  }
  if (std::exchange(has_counted_nodes_, true)) return;
  used_nodes = state.nodes.size();
  // A free node's parent is the next free one.
  for (std::int32_t next = b2_nullNode; used_nodes > 0;) {
    const NodeRow& node = state.nodes[used_nodes - 1];
    if (node.height >= 0 || node.parent != next) break;
    next = static_cast<std::int32_t>(--used_nodes);
  }
}

Part Foreground::part(const State& state, std::span<const FixturePlace> places, Unmoved old) const {
  old = fewer(old, {state.bodies.size(), places.size()});
  return {
      {bodies.begin(), std::ranges::lower_bound(bodies, old.bodies)},
      {fixtures.begin(), std::ranges::lower_bound(fixtures, old.fixtures, {}, &FixturePlace::row)},
      old.bodies,
      place_after(state, places.first(old.fixtures)),
      used_nodes};
}

Unmoved Foreground::end_of_scenery(std::span<const FixturePlace> places) const {
  Unmoved end{has_body.size(), places.size()};
  while (end.bodies > 0 && has_body[end.bodies - 1]) --end.bodies;
  while (end.fixtures > 0 && has_body[places[end.fixtures - 1].body]) --end.fixtures;
  return end;
}

}  // namespace rwd
