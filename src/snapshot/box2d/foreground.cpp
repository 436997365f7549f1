#include "snapshot/box2d/foreground.h"

#include <cmath>

#include "snapshot/base/hash.h"
#include "snapshot/box2d/engine.h"
#include "snapshot/state/tables.h"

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

void Foreground::find_in(const State& state) {
  bodies.clear();
  fixtures.clear();
  make_room(has_body, state.bodies.size());
  make_room(has_proxy, state.proxies.size());
  has_body.assign(state.bodies.size(), false);
  has_proxy.assign(state.proxies.size(), false);
  for (std::uint32_t row = 0; row < state.bodies.size(); ++row) {
    if (is_scenery(state.bodies[row])) continue;
    bodies.push_back(row);
    has_body[row] = true;
  }
  BodyFinder owners(state);
  for (FixturePlace place; const FixtureRow& fixture : state.fixtures) {
    const std::size_t owner = owners.position_of(fixture.body);
    place.proxy_count = state.bodies[owner].enabled ? child_count(fixture) : 0;
    if (has_body[owner]) {
      fixtures.push_back(place);
      std::fill_n(has_proxy.begin() + place.first_proxy, place.proxy_count, true);
    }
    place.step_over(fixture);
  }
  used_nodes = state.nodes.size();
  while (used_nodes > 0 && state.nodes[used_nodes - 1].height < 0) --used_nodes;
}

bool Foreground::covers(const State& now, const StateDelta& undo) const {
  const std::vector<Run>& nodes = undo.of<NodeRow>().runs;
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
