#include "box2d2/state/field_name.h"

#include <fmt/format.h>

#include "box2d2/state/tables.h"

namespace rwd {
namespace {

FieldName in_fixture(const State& state, const FixtureRow& fixture, const std::string& path) {
  const std::span older(state.fixtures.data(), &fixture);
  const auto index = std::ranges::count(older, fixture.body, &FixtureRow::body);
  return {fmt::format("fixtures[{}].{}", index, path), fixture.body};
}

FieldName in_vertex(const State& state, std::size_t row, const std::string& path) {
  const Id fixture = state.vertices[row].fixture;
  const auto index =
      std::ranges::count(std::span(state.vertices).first(row), fixture, &VertexRow::fixture);
  return in_fixture(state, *find_id(state.fixtures, fixture),
                    fmt::format("vertices[{}].{}", index, path));
}

/// A motor joint keeps its two offsets in fields that are named for other joints.
std::string joint_path(const JointRow& joint, const std::string& path) {
  if (joint.type != JointKind::Motor) return path;
  if (path.starts_with("target.")) return "linear_offset" + path.substr(path.find('.'));
  return path == "reference_angle" ? "angular_offset" : path;
}

}  // namespace

FieldName name_field(const State& state, std::string_view table, std::size_t row,
                     const std::string& path) {
  if (table == "settings" || table == "world") return {fmt::format("{}.{}", table, path)};
  if (table == "bodies") return {path, state.bodies[row].id};
  if (table == "fixtures") return in_fixture(state, state.fixtures[row], path);
  if (table == "vertices") return in_vertex(state, row, path);
  if (table == "joints") return {joint_path(state.joints[row], path), {}, state.joints[row].id};
  FieldName name{fmt::format("{}[{}].{}", table, row, path)};
  if (table == "parked") name.body = state.parked[row].id;
  if (table == "proxies") name.body = body_of_node(state, state.proxies[row].node);
  if (table == "contacts") name.body = body_of_node(state, state.contacts[row].node_b);
  return name;
}

std::optional<Id> body_of_node(const State& state, std::int32_t node) {
  auto proxy = state.proxies.begin();
  for (const FixtureRow& fixture : state.fixtures) {
    if (!find_id(state.bodies, fixture.body)->enabled) continue;
    for (std::size_t child = 0; child < child_count(fixture); ++child) {
      if ((proxy++)->node == node) return fixture.body;
    }
  }
  return {};
}

}  // namespace rwd
