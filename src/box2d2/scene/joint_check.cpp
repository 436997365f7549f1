#include <cmath>
#include <limits>

#include "box2d2/scene/field_check.h"

namespace rwd {
namespace {

constexpr float epsilon = std::numeric_limits<float>::epsilon();

std::optional<Flaw> find_order_flaw(std::string_view low_key, float low, std::string_view high_key,
                                    float high) {
  if (low <= high) return std::nullopt;
  return flaw_in(low_key, "{} ({}) is above {} ({}). Swap them, or change one.", low_key, low,
                 high_key, high);
}

std::optional<Flaw> find_slider_flaw(const JointDef& def) {
  if (std::abs(def.local_axis_a.x) + std::abs(def.local_axis_a.y) < 1e-6F) {
    return flaw_in("local_axis_a", "the axis has no direction. Give one such as [1, 0].");
  }
  return find_order_flaw("lower_translation", def.lower_translation, "upper_translation",
                         def.upper_translation);
}

/// One side of a gear: the joint that it couples, and the body that it takes to be that joint's.
std::optional<Flaw> find_gear_flaw(const Scene& scene, std::size_t gear, std::string_view key,
                                   std::uint32_t joint, std::uint32_t body) {
  if (joint >= gear) {
    return flaw_in(key, "{} is joint {}, which does not come before the gear. Put the gear last.",
                   key, joint);
  }
  const JointDef& coupled = scene.joints[joint].def;
  if (coupled.type != JointKind::Revolute && coupled.type != JointKind::Prismatic) {
    return flaw_in(key, "{} is a {} joint. A gear couples only revolute and prismatic joints.", key,
                   label(coupled.type));
  }
  if (scene.bodies[coupled.body_b].def.type != BodyType::Dynamic) {
    return flaw_in(
        key, "the second body of {} is not dynamic. List that joint's moving body second.", key);
  }
  if (!scene.bodies[coupled.body_a].def.enabled || !scene.bodies[coupled.body_b].def.enabled) {
    return flaw_in(key, "{} has a disabled body, which a gear cannot turn. Enable it.", key);
  }
  if (body == coupled.body_b) return std::nullopt;
  return flaw_in("body_a", "a gear's bodies are the second bodies of its joints: {}, not {}.",
                 coupled.body_b, body);
}

std::optional<Flaw> find_kind_flaw(const Scene& scene, std::size_t id) {
  const JointDef& def = scene.joints[id].def;
  switch (def.type) {
    case JointKind::Revolute:
      return find_order_flaw("lower_angle", def.lower_angle, "upper_angle", def.upper_angle);
    case JointKind::Prismatic:
    case JointKind::Wheel:
      return find_slider_flaw(def);
    case JointKind::Distance:
      return find_order_flaw("min_length", def.min_length, "max_length", def.max_length);
    case JointKind::Pulley:
      if (def.ratio > epsilon) return std::nullopt;
      return flaw_in("ratio", "a pulley's ratio is {}. Make it positive.", def.ratio);
    case JointKind::Motor:
      if (def.correction_factor <= 1) return std::nullopt;
      return flaw_in("correction_factor", "correction_factor is {}. Use 0 to 1.",
                     def.correction_factor);
    case JointKind::Gear:
      if (auto flaw = find_gear_flaw(scene, id, "joint1", def.joint1, def.body_a)) return flaw;
      return find_gear_flaw(scene, id, "joint2", def.joint2, def.body_b);
    default:
      return std::nullopt;
  }
}

std::optional<Flaw> find_own_flaw(const Scene& scene, std::size_t id) {
  const JointDef& def = scene.joints[id].def;
  if (auto flaw = find_field_flaw(def)) return flaw;
  for (const auto& [key, body] : {std::pair("body_a", def.body_a), {"body_b", def.body_b}}) {
    if (body < scene.bodies.size()) continue;
    return flaw_in(key, "{} is {}, but the scene has only {} bodies.", key, body,
                   scene.bodies.size());
  }
  if (auto flaw = find_kind_flaw(scene, id)) return flaw;
  if (def.body_a != def.body_b) return std::nullopt;
  return flaw_in("body_b", "it joins body {} to itself. Name two different bodies.", def.body_a);
}

}  // namespace

std::optional<Flaw> find_joint_flaw(const Scene& scene, std::size_t id) {
  std::optional<Flaw> flaw = find_own_flaw(scene, id);
  if (!flaw) return std::nullopt;
  flaw->joint = id;
  return said_of("joint", scene.joints[id].name, id, *flaw);
}

}  // namespace rwd
