#include <algorithm>

#include "base/text.h"
#include "scenario/rube/rube_parts.h"

namespace rwd::rube {
namespace {

Result<> read_drive(const Node& object, JointDef& def) {
  RWD_TRY(read(object, {{"enableMotor", &def.enable_motor}, {"motorSpeed", &def.motor_speed}}));
  if (def.type == JointKind::Prismatic)
    return read(object, {{"maxMotorForce", &def.max_motor_force}});
  return read(object, {{"maxMotorTorque", &def.max_motor_torque}});
}

Result<> read_limits(const Node& object, JointDef& def, float& lower, float& upper) {
  RWD_TRY(read(object, {{"refAngle", &def.reference_angle},
                        {"enableLimit", &def.enable_limit},
                        {"lowerLimit", &lower},
                        {"upperLimit", &upper}}));
  return read_drive(object, def);
}

/// Where a kind has two spellings of a key, the later one wins.
Result<> read_own_fields(const Node& object, JointDef& def) {
  switch (def.type) {
    case JointKind::Revolute:
      return read_limits(object, def, def.lower_angle, def.upper_angle);
    case JointKind::Prismatic:
      def.local_axis_a = {};
      RWD_TRY(read(object, {{"localAxis1", &def.local_axis_a}, {"localAxisA", &def.local_axis_a}}));
      return read_limits(object, def, def.lower_translation, def.upper_translation);
    case JointKind::Wheel:
      def.local_axis_a = {};
      RWD_TRY(read(object, {{"localAxisA", &def.local_axis_a}}));
      return read_drive(object, def);
    case JointKind::Distance:
      def.length = 0;
      return read(object, {{"length", &def.length}});
    case JointKind::Weld:
      return read(object, {{"refAngle", &def.reference_angle}});
    case JointKind::Friction:
      return read(object, {{"maxForce", &def.max_force}, {"maxTorque", &def.max_torque}});
    case JointKind::Motor:
      def.correction_factor = 0;
      return read(object, {{"anchorA", &def.linear_offset},
                           {"linearOffset", &def.linear_offset},
                           {"refAngle", &def.angular_offset},
                           {"maxForce", &def.max_force},
                           {"maxTorque", &def.max_torque},
                           {"correctionFactor", &def.correction_factor}});
    case JointKind::Pulley:
      def.ratio = 0;
      return read(object, {{"groundAnchorA", &def.ground_anchor_a},
                           {"groundAnchorB", &def.ground_anchor_b},
                           {"lengthA", &def.length_a},
                           {"lengthB", &def.length_b},
                           {"ratio", &def.ratio}});
    case JointKind::Mouse:
      return read(object,
                  {{"anchorB", &def.grab}, {"target", &def.target}, {"maxForce", &def.max_force}});
    case JointKind::Gear:
      def.ratio = 0;
      return read(object,
                  {{"joint1", &def.joint1}, {"joint2", &def.joint2}, {"ratio", &def.ratio}});
  }
  return {};
}

Result<> read_spring(const Node& object, JointDef& def, Level& level) {
  const bool wheel = def.type == JointKind::Wheel;
  float frequency = 0;
  float ratio = 0;
  RWD_TRY(read(object, {{wheel ? "springFrequency" : "frequency", &frequency},
                        {wheel ? "springDampingRatio" : "dampingRatio", &ratio}}));
  level.set_spring(def, frequency, ratio);
  return {};
}

Result<> read_fields(const Node& object, bool is_rope, JointDef& def, Level& level) {
  using enum JointKind;
  if (def.type != Mouse && def.type != Gear && def.type != Motor) {
    RWD_TRY(read(object, {{"anchorA", &def.local_anchor_a}, {"anchorB", &def.local_anchor_b}}));
  }
  if (is_rope) {
    level.make_rope(def);
    def.max_length = 0;
    return read(object, {{"maxLength", &def.max_length}});
  }
  RWD_TRY(read_own_fields(object, def));

  const bool springy =
      def.type == Distance || def.type == Wheel || def.type == Weld || def.type == Mouse;
  return springy ? read_spring(object, def, level) : Result<>{};
}

/// The scene's id of each joint in the order of their creation, or nothing for one that was left
/// out.
using JointIds = std::vector<std::optional<std::uint32_t>>;

/// False if one of the gear's joints was left out.
bool link_gear(JointDef& gear, const JointIds& ids) {
  if (std::max(gear.joint1, gear.joint2) >= ids.size())
    return true;  // The scene's check will report it.
  if (!ids[gear.joint1] || !ids[gear.joint2]) return false;
  gear.joint1 = *ids[gear.joint1];
  gear.joint2 = *ids[gear.joint2];
  return true;
}

Result<> add_joint(const Node& object, std::string_view type, const JointIds& ids, Level& level) {
  const bool is_rope = lower_case(type) == "rope";
  const auto kind = find_word(is_rope ? "distance" : type, labels_of<JointKind>);
  if (!kind) {
    return object.at("type").error("unknown joint type {}{}", quote(type),
                                   suggestion(type, labels_of<JointKind>));
  }
  SceneJoint joint;
  JointDef& def = joint.def;
  def.type = static_cast<JointKind>(*kind);
  RWD_TRY(read(object, {{"name", &joint.name},
                        {"bodyA", &def.body_a},
                        {"bodyB", &def.body_b},
                        {"collideConnected", &def.collide_connected}}));
  if (std::max(def.body_a, def.body_b) >= level.scene.bodies.size()) {
    level.note("joints on a body that is not in the file are left out");
    return {};
  }
  RWD_TRY(read_fields(object, is_rope, def, level));
  if (def.type == JointKind::Gear && !link_gear(def, ids)) {
    level.note("gears on a joint that was left out are left out");
    return {};
  }
  if (const auto flaw = level.add_joint(std::move(joint))) return object.locate(*flaw);
  return {};
}

}  // namespace

Result<> add_joints(const Node& world, Level& level) {
  const Scene& scene = level.scene;
  RWD_LET(joints, items(world, "joint"));
  JointIds ids;
  for (const bool gears : {false, true}) {
    for (const Node& object : joints) {
      std::string type;
      RWD_TRY(read(object, {{"type", &type}}));
      if ((lower_case(type) == "gear") != gears) continue;
      const auto id = static_cast<std::uint32_t>(scene.joints.size());
      RWD_TRY(add_joint(object, type, ids, level));
      ids.push_back(scene.joints.size() > id ? std::optional(id) : std::nullopt);
    }
  }
  return {};
}

}  // namespace rwd::rube
