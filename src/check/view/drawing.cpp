#include "check/view/drawing.h"

#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "box2d2/replay/body_name.h"
#include "base/fail.h"
#include "base/hash.h"
#include "base/text.h"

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
  Json object = Json::object({{"kind", label(fixture.shape)},
                              {"sensor", fixture.sensor},
                              {"density", drawn_number(fixture.density)},
                              {"friction", drawn_number(fixture.friction)},
                              {"restitution", drawn_number(fixture.restitution)}});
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

/// A frozen body's is the one that it gets back.
float mass_of(const State& state, const BodyRow& body) {
  const ParkedRow* parked = find_id(state.parked, body.id);
  return (parked != nullptr ? parked->mass_data : body.mass_data).mass;
}

/// It changes whenever the cast's JSON would, and costs far less to find.
std::string cast_key_of(const State& state, const std::optional<Scene>& scene, const Notes& notes,
                        std::span<const Pose> poses) {
  std::uint64_t key = hash(std::as_bytes(std::span(state.fixtures)), state.world.first_spawned);
  key = hash(std::as_bytes(std::span(state.vertices)), key);
  for (std::size_t i = 0; i < state.bodies.size(); ++i) {
    const BodyRow& body = state.bodies[i];
    const std::array words{poses[i].id, static_cast<Id>(body.type),
                           std::bit_cast<Id>(mass_of(state, body))};
    key = hash(std::as_bytes(std::span(body_name(scene, notes, body.id))),
               hash(bytes_of(words), key));
  }
  for (const JointRow& joint : state.joints) {
    const std::array words{joint.id, static_cast<Id>(joint.type), joint.body_a, joint.body_b};
    key = hash(std::as_bytes(std::span(joint_name(scene, joint.id))), hash(bytes_of(words), key));
  }
  return hex_text(key);
}

/// tools/viewer/scene.js has the layouts.
std::string packed_joints(const World& world, float inverse_time_step) {
  std::vector<float> floats;
  for (const auto& [points, force, torque] : world.joint_lines(inverse_time_step)) {
    floats.insert(floats.end(), {force.x, force.y, torque, static_cast<float>(points.size())});
    for (const Vec2 point : points) floats.insert(floats.end(), {point.x, point.y});
  }
  return base64(std::as_bytes(std::span(floats)));
}

std::string packed_contacts(const World& world) {
  std::vector<std::uint32_t> words;
  for (const auto& [body_a, body_b, point, impulse] : world.contact_points()) {
    const auto [x, y] = point.value_or(Vec2{NAN, NAN});
    words.insert(words.end(),
                 {body_a, body_b, std::bit_cast<std::uint32_t>(x), std::bit_cast<std::uint32_t>(y),
                  std::bit_cast<std::uint32_t>(impulse)});
  }
  return base64(std::as_bytes(std::span(words)));
}

}  // namespace

Result<Json> Drawing::frame(const Simulation& simulation, const std::optional<Scene>& scene,
                            std::span<const Event> events, std::span<const Id> page_ids) {
  RWD_TRY(simulation.world().capture(state_));
  std::vector<Pose> poses = poses_of(state_);
  for (std::size_t i = 0; i < page_ids.size(); ++i) poses[i].id = page_ids[i];
  const std::string key = cast_key_of(state_, scene, simulation.notes(), poses);
  if (std::exchange(cast_key_, key) != key && casts_.keys.insert(key).second)
    casts_.object.add(key, cast_json(scene, simulation.notes(), poses));
  const World& world = simulation.world();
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
                       {"joints", packed_joints(world, state_.world.inverse_dt)},
                       {"contacts", packed_contacts(world)},
                       {"impacts", Json::array(impacts, Json::tight)}});
}

Json Drawing::cast_json(const std::optional<Scene>& scene, const Notes& notes,
                        std::span<const Pose> poses) {
  std::map<Id, std::vector<Json>> fixtures;
  std::span<const VertexRow> vertices = state_.vertices;
  for (const FixtureRow& fixture : state_.fixtures) {
    fixtures[fixture.body].push_back(fixture_json(fixture, vertices.first(fixture.vertex_count)));
    vertices = vertices.subspan(fixture.vertex_count);
  }
  std::vector<Json> joints;
  std::set<Id> geared;
  for (const JointRow& joint : state_.joints) {
    joints.push_back(
        Json::object({{"id", joint.id},
                      {"name", joint_name(scene, joint.id)},
                      {"type", label(joint.type)},
                      {"bodies", Json::array_of(std::array{joint.body_a, joint.body_b})}}));
    if (joint.type == JointKind::Gear)
      geared.insert({joint.body_a, joint.body_b, joint.gear.body_c, joint.gear.body_d});
  }
  std::vector<Json> bodies;
  for (const BodyRow& body : state_.bodies) {
    Json member =
        Json::object({{"id", poses[bodies.size()].id},
                      {"name", body_name(scene, notes, body.id)},
                      {"type", label(body.type)},
                      {"mass", drawn_number(mass_of(state_, body))},
                      {"shape", file_shape(Json::array(fixtures[body.id], Json::tight))}});
    if (geared.contains(body.id)) member.add("geared", true);
    if (body.id >= state_.world.first_spawned) member.add("spawned", true);
    bodies.push_back(std::move(member));
  }
  return Json::object(
      {{"bodies", Json::array(bodies, Json::tight)}, {"joints", Json::array(joints, Json::tight)}});
}

std::string Drawing::file_shape(const Json& fixtures) {
  std::string key = hex_text(hash(std::as_bytes(std::span(fixtures.text()))));
  if (shapes_.keys.insert(key).second) shapes_.object.add(key, fixtures);
  return key;
}

void Drawing::add_shared(Json& object) const {
  if (!casts_.keys.empty()) object.add("casts", casts_.object).add("shapes", shapes_.object);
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
