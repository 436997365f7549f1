#include "verify/view/drawing.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/text.h"
#include "verify/present/dump.h"

namespace rwd {
namespace {

/// JSON has no infinity, and an anchor of a world that is about to explode may be one.
std::string drawn_number(float value) { return float_text(std::isfinite(value) ? value : 0); }

std::string flat_points(std::span<const Vec2> points) {
  std::string text;
  for (const Vec2& point : points)
    text += fmt::format("{}{},{}", text.empty() ? "" : ",", drawn_number(point.x),
                        drawn_number(point.y));
  return '[' + text + ']';
}

std::string fixture_json(const FixtureRow& fixture, std::span<const VertexRow> vertices) {
  const std::string head =
      fmt::format(R"({{"kind":"{}","sensor":{},)", label(fixture.shape), fixture.sensor);
  if (fixture.shape == ShapeKind::Circle) {
    return fmt::format(R"({}"center":{},"radius":{}}})", head, flat_points({&fixture.center, 1}),
                       drawn_number(fixture.radius));
  }
  if (fixture.shape != ShapeKind::Polygon)
    vertices = vertices.subspan(1, vertices.size() - 2);  // Less the ghosts.
  std::vector<Vec2> points(vertices.size());
  std::ranges::transform(vertices, points.begin(), &VertexRow::point);
  return fmt::format(R"({}"points":{}}})", head, flat_points(points));
}

std::array<float, 4> colour_of(const BodyRow& body, bool frozen) {
  if (frozen) return {0.62F, 0.86F, 1, 1};
  if (body.type == BodyType::Static) return {0.42F, 0.46F, 0.52F, 1};
  if (!body.awake) return {0.55F, 0.44F, 0.32F, 1};
  if (body.type == BodyType::Kinematic) return {0.66F, 0.56F, 0.92F, 1};
  return {0.96F, 0.68F, 0.32F, 1};
}

}  // namespace

Result<std::string> Drawing::frame(const Simulation& simulation, const std::optional<Scene>& scene,
                                   std::span<const Event> events) {
  RWD_TRY(simulation.capture(keyframe_));
  cast_key_ = file_under_hash(casts_, cast_json(keyframe_.state, scene));
  const World& world = simulation.world();
  std::vector<std::string> joints;
  for (const auto& [type, points] : world.joint_lines()) {
    joints.push_back(
        fmt::format(R"({{"type":"{}","points":{}}})", label(type), flat_points(points)));
  }
  std::vector<std::string> impacts;
  for (const Event& event : events) {
    if (event.kind != EventKind::Impact) continue;
    impacts.insert(impacts.end(), {drawn_number(event.point.x), drawn_number(event.point.y),
                                   drawn_number(event.impulse)});
  }
  return fmt::format(
      R"({{"tick":{},"digest":"{}","cast":"{}","poses":"{}","joints":[{}],"contacts":{},"impacts":[{}]}})",
      simulation.tick(), hex_text(simulation.digest()), cast_key_,
      base64(std::as_bytes(world.poses())), fmt::join(joints, ","),
      flat_points(world.contact_points()), fmt::join(impacts, ","));
}

std::string Drawing::cast_json(const State& state, const std::optional<Scene>& scene) {
  std::map<Id, std::vector<std::string>> fixtures;
  std::span vertices = state.vertices;
  for (const FixtureRow& fixture : state.fixtures) {
    fixtures[fixture.body].push_back(fixture_json(fixture, vertices.first(fixture.vertex_count)));
    vertices = vertices.subspan(fixture.vertex_count);
  }
  std::vector<std::string> bodies;
  for (const BodyRow& body : state.bodies) {
    const ParkedRow* parked = find_id(state.parked, body.id);
    bodies.push_back(fmt::format(
        R"({{"id":{},"name":{},"type":"{}","mass":{},"shape":"{}"}})", body.id,
        quote(body_name(scene, body.id)), label(body.type),
        drawn_number((parked != nullptr ? parked->mass_data : body.mass_data).mass),
        file_under_hash(shapes_, fmt::format("[{}]", fmt::join(fixtures[body.id], ",")))));
  }
  return fmt::format("[{}]", fmt::join(bodies, ","));
}

std::string Drawing::file_under_hash(Catalogue& catalogue, std::string json) {
  const std::string key = hex_text(hash(std::as_bytes(std::span(json))));
  const std::size_t size = json.size() + key.size();
  if (catalogue.try_emplace(key, std::move(json)).second) shared_size_ += size;
  return key;
}

std::string Drawing::shared_json() const {
  const auto members = [](const Catalogue& catalogue) {
    std::string text;
    for (const auto& [key, json] : catalogue)
      text += fmt::format(R"({}"{}":{})", text.empty() ? "" : ",", key, json);
    return text;
  };
  return fmt::format(R"("casts":{{{}}},"shapes":{{{}}})", members(casts_), members(shapes_));
}

std::vector<float> instances_of(const State& state) {
  std::vector<float> floats;
  for (const BodyRow& body : state.bodies) {
    const auto [cos, sin] = body.rotation;
    const auto [r, g, b, a] = colour_of(body, find_id(state.parked, body.id) != nullptr);
    floats.insert(floats.end(),
                  {cos, -sin, 0, body.position.x, sin, cos, 0, body.position.y, r, g, b, a});
  }
  return floats;
}

}  // namespace rwd
