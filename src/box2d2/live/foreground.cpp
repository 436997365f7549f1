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

void Foreground::note(const StateDelta& undo, Unmoved unmoved) {
  // Scenery that has changed may be scenery no more.
  undo.of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& /*old*/) {
    if (row < std::min(unmoved.bodies, has_body.size()) && !has_body[row]) unmoved = {};
  });
  has_body.resize(std::min(has_body.size(), unmoved.bodies));
  classified_fixtures_ = std::min(classified_fixtures_, unmoved.fixtures);
  while (!bodies.empty() && bodies.back() >= has_body.size()) bodies.pop_back();
  while (!fixtures.empty() && fixtures.back().row >= classified_fixtures_) fixtures.pop_back();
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
  used_nodes = state.nodes.size();
  while (used_nodes > 0 && state.nodes[used_nodes - 1].height < 0) --used_nodes;
}

bool Foreground::covers(const State& now, const StateDelta& undo) const {
  const std::vector<RowRun>& nodes = undo.of<NodeRow>().runs;
  if (changes_layout(now, undo) || undo.of<NodeRow>().has_splices() ||
      (!nodes.empty() && nodes.back().row + nodes.back().removed > used_nodes))
    return false;
  bool covered = true;
  const auto check_body = [&](std::size_t row) { covered = covered && has_body[row]; };
  const auto check_fixture = [&](const FixtureRow& fixture) {
    check_body(find_id(now.bodies, fixture.body) - now.bodies.data());
  };
  undo.of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow&) { check_body(row); });
  undo.of<FixtureRow>().for_each_replaced(
      [&](std::size_t, const FixtureRow& old) { check_fixture(old); });
  undo.of<VertexRow>().for_each_replaced([&](std::size_t, const VertexRow& old) {
    check_fixture(*find_id(now.fixtures, old.fixture));
  });
  undo.of<ProxyRow>().for_each_replaced([&](std::size_t row, const ProxyRow& old) {
    covered = covered && has_proxy[row] && old.node == now.proxies[row].node;
  });
  return covered;
}

}  // namespace rwd
