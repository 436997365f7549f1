#include "check/view/drawing.h"

#include <array>
#include <bit>
#include <cmath>
#include <map>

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

Json shape_json(const Figures::Shape& shape, std::span<const Vec2> points) {
  Json object = Json::object({{"kind", name_of(shape.outline)},
                              {"sensor", shape.is_sensor},
                              {"density", drawn_number(shape.density)},
                              {"friction", drawn_number(shape.friction)},
                              {"restitution", drawn_number(shape.restitution)}});
  const bool is_circle = shape.outline == Figures::Outline::Circle;
  object.add(is_circle ? "center" : "points", flat_points(points));
  if (is_circle || shape.radius > 0) object.add("radius", drawn_number(shape.radius));
  return object;
}

std::array<float, 4> colour_of(const Pose& pose, const Figures::Body& body) {
  const Figures::Motion motion = body.motion;
  if (body.is_disabled) return {0.42F, 0.46F, 0.52F, 0.3F};
  if (pose.frozen) return {0.62F, 0.86F, 1, 1};
  if (motion == Figures::Motion::Static) return {0.42F, 0.46F, 0.52F, 1};
  if (!pose.awake) return {0.55F, 0.44F, 0.32F, 1};
  if (motion == Figures::Motion::Kinematic) return {0.66F, 0.56F, 0.92F, 1};
  return {0.96F, 0.68F, 0.32F, 1};
}

/// It changes whenever the cast's JSON would, and costs far less to find.
std::string cast_key_of(const Frame& frame, std::span<const Pose> page_poses) {
  std::uint64_t key = 0;
  const auto add = [&](const auto& rows) { key = hash(std::as_bytes(std::span(rows)), key); };
  add(frame.figures.bodies);
  add(frame.figures.shapes);
  add(frame.figures.points);
  for (std::size_t i = 0; i < page_poses.size(); ++i) {
    add(std::array{page_poses[i].id, frame.poses[i].id});
    add(frame.names.of(frame.poses[i].id));
  }
  for (const Figures::Joint& joint : frame.figures.joints) {
    add(std::array{joint.id, joint.body_a, joint.body_b});
    add(joint.kind);
    add(joint.name);
  }
  return hex_text(key);
}

/// tools/viewer/scene.js has the layouts.
std::string packed_joints(std::span<const Figures::Joint> joints) {
  std::vector<float> floats;
  for (const Figures::Joint& joint : joints) {
    const auto [force, torque] = joint.reaction.value_or(Figures::Reaction{{NAN, NAN}, NAN});
    floats.insert(floats.end(), {force.x, force.y, torque, static_cast<float>(joint.line.size())});
    for (const Vec2 point : joint.line) floats.insert(floats.end(), {point.x, point.y});
  }
  return base64(std::as_bytes(std::span(floats)));
}

std::string packed_contacts(std::span<const Figures::Contact> contacts) {
  std::vector<std::uint32_t> words;
  for (const auto& [body_a, body_b, point, impulse] : contacts) {
    const auto [x, y] = point.value_or(Vec2{NAN, NAN});
    words.insert(words.end(),
                 {body_a, body_b, std::bit_cast<std::uint32_t>(x), std::bit_cast<std::uint32_t>(y),
                  std::bit_cast<std::uint32_t>(impulse)});
  }
  return base64(std::as_bytes(std::span(words)));
}

}  // namespace

Json Drawing::draw(const Frame& frame, std::uint64_t digest, std::span<const Id> page_ids) {
  std::vector poses(frame.poses.begin(), frame.poses.end());
  for (std::size_t i = 0; i < page_ids.size(); ++i) poses[i].id = page_ids[i];
  const std::string key = cast_key_of(frame, poses);
  if (std::exchange(cast_key_, key) != key && casts_.keys.insert(key).second)
    casts_.object.add(key, cast_json(frame, poses));

  std::vector<Json> impacts;
  for (const auto& [event, name, other_name] : frame.events) {
    if (event.kind != EventKind::Impact) continue;
    impacts.insert(impacts.end(), {drawn_number(event.point.x), drawn_number(event.point.y),
                                   drawn_number(event.impulse)});
  }
  const auto& contacts = frame.figures.contacts;
  return Json::object({{"tick", frame.tick},
                       {"digest", hex_text(digest)},
                       {"cast", cast_key_},
                       {"poses", base64(std::as_bytes(std::span(poses)))},
                       {"joints", packed_joints(frame.figures.joints)},
                       {"contacts", contacts ? Json(packed_contacts(*contacts)) : Json()},
                       {"impacts", Json::array(impacts, Json::tight)}});
}

Json Drawing::cast_json(const Frame& frame, std::span<const Pose> page_poses) {
  std::map<Id, std::vector<Json>> shapes;
  std::span points = frame.figures.points;
  for (const Figures::Shape& shape : frame.figures.shapes) {
    shapes[shape.body].push_back(shape_json(shape, points.first(shape.point_count)));
    points = points.subspan(shape.point_count);
  }
  std::vector<Json> joints;
  joints.reserve(frame.figures.joints.size());
  for (const Figures::Joint& joint : frame.figures.joints) {
    joints.push_back(
        Json::object({{"id", joint.id},
                      {"name", joint.name},
                      {"type", joint.kind},
                      {"bodies", Json::array_of(std::array{joint.body_a, joint.body_b})}}));
  }
  std::vector<Json> bodies;
  for (const Figures::Body& body : frame.figures.bodies) {
    const Id id = frame.poses[bodies.size()].id;
    Json member = Json::object({{"id", page_poses[bodies.size()].id},
                                {"name", frame.names.of(id)},
                                {"type", name_of(body.motion)},
                                {"mass", drawn_number(body.mass)},
                                {"shape", file_shape(Json::array(shapes[id], Json::tight))}});
    if (body.is_disabled) member.add("disabled", true);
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

std::vector<float> instances_of(const Frame& frame) {
  std::vector<float> floats;
  for (std::size_t i = 0; const Pose& pose : frame.poses) {
    const auto [cos, sin] = pose.rotation;
    const auto [r, g, b, a] = colour_of(pose, frame.figures.bodies[i++]);
    floats.insert(floats.end(),
                  {cos, -sin, 0, pose.position.x, sin, cos, 0, pose.position.y, r, g, b, a});
  }
  return floats;
}

}  // namespace rwd
