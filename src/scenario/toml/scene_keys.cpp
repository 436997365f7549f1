#include "scenario/toml/scene_keys.h"

#include <algorithm>

#include "base/never_destroyed.h"
#include "box2d2/scene/scene_math.h"

namespace rwd {
namespace {

using Keys = std::vector<std::string_view>;

Keys field_names(std::span<const Field> fields, const Keys& except = {}) {
  Keys names;
  for (const Field& field : fields) {
    if (std::ranges::find(except, field.name) == except.end()) names.push_back(field.name);
  }
  return names;
}

Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

Keys own_keys(JointKind kind) {
  const Keys anchors{"local_anchor_a", "local_anchor_b"};
  const Keys spring{"stiffness", "damping"};
  const Keys driven{"enable_limit", "enable_motor", "motor_speed"};
  const Keys slider{"local_axis_a", "lower_translation", "upper_translation"};
  switch (kind) {
    case JointKind::Revolute:
      return anchors + driven +
             Keys{"reference_angle", "lower_angle", "upper_angle", "max_motor_torque"};
    case JointKind::Prismatic:
      return anchors + driven + slider + Keys{"reference_angle", "max_motor_force"};
    case JointKind::Distance:
      return anchors + spring + Keys{"length", "min_length", "max_length"};
    case JointKind::Pulley:
      return anchors + Keys{"ground_anchor_a", "ground_anchor_b", "length_a", "length_b", "ratio"};
    case JointKind::Mouse:
      return spring + Keys{"grab", "target", "max_force"};
    case JointKind::Gear:
      return {"ratio"};
    case JointKind::Wheel:
      return anchors + driven + slider + spring + Keys{"max_motor_torque"};
    case JointKind::Weld:
      return anchors + spring + Keys{"reference_angle"};
    case JointKind::Friction:
      return anchors + Keys{"max_force", "max_torque"};
    case JointKind::Motor:
      return {"linear_offset", "angular_offset", "max_force", "max_torque", "correction_factor"};
  }
  return {};
}

Vec2 beyond(Vec2 end, Vec2 neighbour) { return {2 * end.x - neighbour.x, 2 * end.y - neighbour.y}; }

}  // namespace

Keys world_keys() { return field_names(fields_of<Settings>); }

Keys body_keys() { return field_names(fields_of<BodyDef>, {"has_mass"}); }

Keys fixture_keys(ShapeKind shape) {
  const Keys ghosts{"prev_vertex", "next_vertex"};
  static const Keys& common = *never_destroyed(field_names(
      fields_of<FixtureDef>,
      ghosts + Keys{"shape", "radius", "half_extents", "center", "angle", "one_sided"}));
  if (shape == ShapeKind::Circle) return common + Keys{"center"};
  if (shape == ShapeKind::Box) return common + Keys{"center", "angle"};
  if (shape == ShapeKind::Edge) return common + ghosts + Keys{"one_sided"};
  return shape == ShapeKind::Chain ? common + ghosts : common;
}

Keys joint_keys(JointKind kind) { return own_keys(kind) + Keys{"collide_connected"}; }

FixtureDef default_fixture(const SceneFixture& fixture) {
  FixtureDef def;
  const std::vector<Vec2>& line = fixture.vertices;
  if (has_ghosts(fixture.def) && line.size() >= 2) {
    def.prev_vertex = beyond(line.front(), line[1]);
    def.next_vertex = beyond(line.back(), line[line.size() - 2]);
  }
  return def;
}

void imply_joint_fields(JointDef& joint, const Scene& scene,
                        const std::function<bool(std::string_view)>& given,
                        const std::optional<WorldAnchors>& anchors) {
  const BodyDef& a = scene.bodies[joint.body_a].def;
  const BodyDef& b = scene.bodies[joint.body_b].def;
  const auto [on_a, on_b] = anchors.value_or(
      WorldAnchors{world_point(a, joint.local_anchor_a), world_point(b, joint.local_anchor_b)});
  const Keys keys = joint_keys(joint.type);
  const auto imply = [&](std::string_view key, auto& field, const auto& value) {
    if (std::ranges::find(keys, key) != keys.end() && !given(key)) field = value;
  };
  imply("reference_angle", joint.reference_angle, b.angle - a.angle);
  imply("length", joint.length, std::max(distance_between(on_a, on_b), linear_slop()));
  if (joint.stiffness == 0) {  // Equal limits would turn a spring into a rod.
    imply("min_length", joint.min_length, joint.length);
    imply("max_length", joint.max_length, joint.length);
  }
  imply("length_a", joint.length_a, distance_between(on_a, joint.ground_anchor_a));
  imply("length_b", joint.length_b, distance_between(on_b, joint.ground_anchor_b));
  imply("linear_offset", joint.linear_offset, local_point(a, b.position));
  imply("angular_offset", joint.angular_offset, b.angle - a.angle);
  imply("grab", joint.grab, joint.target);
  imply("collide_connected", joint.collide_connected, joint.type == JointKind::Pulley);
}

}  // namespace rwd
