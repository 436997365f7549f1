#include "verify/view/drawing.h"

#include <array>
#include <cmath>
#include <map>

#include "simulate/replay/body_name.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/text.h"

namespace rwd {
namespace {

/// An anchor of a world that is about to explode may be infinite, and the page needs a number.
Json drawn_number(float value) { return std::isfinite(value) ? value : 0.0F; }

Json flat_points(std::span<const Vec2> points) {
  std::vector<Json> numbers;
  for (const Vec2& point : points)
    numbers.insert(numbers.end(), {drawn_number(point.x), drawn_number(point.y)});
  return Json::array(numbers, Json::tight);
}

Json fixture_json(const FixtureRow& fixture, std::span<const VertexRow> vertices) {
  Json object = Json::object({{"kind", label(fixture.shape)}, {"sensor", fixture.sensor}});
  if (fixture.shape == ShapeKind::Circle)
    return object.add("center", flat_points({&fixture.center, 1}))
        .add("radius", drawn_number(fixture.radius));
  // The first and last vertices of an edge or a chain are ghosts, which are not drawn.
  if (fixture.shape != ShapeKind::Polygon) vertices = vertices.subspan(1, vertices.size() - 2);
  std::vector<Vec2> points(vertices.size());
  std::ranges::transform(vertices, points.begin(), &VertexRow::point);
  return object.add("points", flat_points(points));
}

std::array<float, 4> colour_of(const BodyRow& body, bool frozen) {
  if (frozen) return {0.62F, 0.86F, 1, 1};
  if (body.type == BodyType::Static) return {0.42F, 0.46F, 0.52F, 1};
  if (!body.awake) return {0.55F, 0.44F, 0.32F, 1};
  if (body.type == BodyType::Kinematic) return {0.66F, 0.56F, 0.92F, 1};
  return {0.96F, 0.68F, 0.32F, 1};
}

}  // namespace

Result<Json> Drawing::frame(const Simulation& simulation, const std::optional<Scene>& scene,
                            std::span<const Event> events, std::span<const Id> page_ids) {
  RWD_TRY(simulation.world().capture(state_));
  std::vector<Pose> poses = poses_of(state_);
  for (std::size_t i = 0; i < page_ids.size(); ++i) poses[i].id = page_ids[i];
  cast_key_ = file_under_hash(casts_, cast_json(state_, scene, simulation.notes(), poses));
  const World& world = simulation.world();
  std::vector<Json> joints;
  for (const auto& [type, points] : world.joint_lines())
    joints.push_back(Json::object({{"type", label(type)}, {"points", flat_points(points)}}));
  std::vector<Json> impacts;
  for (const Event& event : events) {
    if (event.kind != EventKind::Impact) continue;
    impacts.insert(impacts.end(), {drawn_number(event.point.x), drawn_number(event.point.y),
                                   drawn_number(event.impulse)});
  }
  return Json::object({{"tick", simulation.tick()},
                       {"digest", hex_text(digest_of(poses))},
                       {"cast", cast_key_},
                       {"poses", base64(std::as_bytes(std::span(poses)))},
                       {"joints", Json::array(joints, Json::tight)},
                       {"contacts", flat_points(world.contact_points())},
                       {"impacts", Json::array(impacts, Json::tight)}});
}

Json Drawing::cast_json(const State& state, const std::optional<Scene>& scene, const Notes& notes,
                        std::span<const Pose> poses) {
  std::map<Id, std::vector<Json>> fixtures;
  std::span vertices = state.vertices;
  for (const FixtureRow& fixture : state.fixtures) {
    fixtures[fixture.body].push_back(fixture_json(fixture, vertices.first(fixture.vertex_count)));
    vertices = vertices.subspan(fixture.vertex_count);
  }
  std::vector<Json> bodies;
  for (const BodyRow& body : state.bodies) {
    const ParkedRow* parked = find_id(state.parked, body.id);
    bodies.push_back(Json::object(
        {{"id", poses[bodies.size()].id},
         {"name", body_name(scene, notes, body.id)},
         {"type", label(body.type)},
         {"mass", drawn_number((parked != nullptr ? parked->mass_data : body.mass_data).mass)},
         {"shape", file_under_hash(shapes_, Json::array(fixtures[body.id], Json::tight))}}));
  }
  return Json::array(bodies, Json::tight);
}

std::string Drawing::file_under_hash(Catalogue& catalogue, const Json& json) {
  std::string key = hex_text(hash(std::as_bytes(std::span(json.text()))));
  if (catalogue.keys.insert(key).second) catalogue.object.add(key, json);
  return key;
}

void Drawing::add_shared(Json& object) const {
  object.add("casts", casts_.object).add("shapes", shapes_.object);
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
