// Generated from scene.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "base/layout.h"

namespace rwd {

enum class BodyType : std::uint8_t { Static, Kinematic, Dynamic, };

enum class ShapeKind : std::uint8_t { Circle, Edge, Polygon, Chain, Box, Loop, };

enum class JointKind : std::uint8_t { Revolute, Prismatic, Distance, Pulley, Mouse, Gear, Wheel, Weld, Friction, Motor, };

struct Settings {
  Vec2 gravity{0, -10};
  float hz{60};
  std::int32_t sub_steps{1};
  std::int32_t velocity_iterations{8};
  std::int32_t position_iterations{3};
  /// Multiplies the restitution of every fixture when it is built.
  float restitution_scale{1};
  std::uint32_t body_cap{16384};
  bool sleeping{true};
  bool warm_starting{true};
  bool continuous{true};
  bool sub_stepping{};
  bool auto_clear_forces{true};
  std::uint8_t auto_clear_forces_padding[3]{};
};

struct BodyDef {
  Vec2 position{};
  float angle{};
  Vec2 linear_velocity{};
  float angular_velocity{};
  float linear_damping{};
  float angular_damping{};
  float gravity_scale{1};
  /// With `has_mass`, these three go to SetMassData after the fixtures are made.
  float mass{};
  Vec2 center{};
  float inertia{};
  bool has_mass{};
  BodyType type{BodyType::Dynamic};
  bool allow_sleep{true};
  bool awake{true};
  bool fixed_rotation{};
  bool bullet{};
  bool enabled{true};
  std::uint8_t enabled_padding[1]{};
};

struct FixtureDef {
  /// Of a circle.
  float radius{};
  /// Of a box.
  Vec2 half_extents{};
  /// Of a circle or a box, in the body's frame.
  Vec2 center{};
  /// Of a box.
  float angle{};
  /// The ghost vertices of a chain or a one-sided edge.
  Vec2 prev_vertex{};
  Vec2 next_vertex{};
  float density{1};
  float friction{0.2f};
  float restitution{};
  float restitution_threshold{1};
  std::uint16_t category_bits{1};
  std::uint16_t mask_bits{0xffff};
  std::int16_t group_index{};
  ShapeKind shape{};
  bool one_sided{};
  bool sensor{};
  std::uint8_t sensor_padding[3]{};
};

/// The fields of every b2*JointDef. Those that a kind does not use are ignored.
struct JointDef {
  std::uint32_t body_a{};
  std::uint32_t body_b{};
  Vec2 local_anchor_a{};
  Vec2 local_anchor_b{};
  Vec2 local_axis_a{1, 0};
  float reference_angle{};
  float lower_angle{};
  float upper_angle{};
  float lower_translation{};
  float upper_translation{};
  float motor_speed{};
  float max_motor_force{};
  float max_motor_torque{};
  float stiffness{};
  float damping{};
  float length{1};
  float min_length{};
  float max_length{3.40282347e38f};
  Vec2 ground_anchor_a{};
  Vec2 ground_anchor_b{};
  float length_a{};
  float length_b{};
  float ratio{1};
  /// A mouse joint is made at the world point `grab`, and then aimed at `target`.
  Vec2 grab{};
  Vec2 target{};
  float max_force{};
  float max_torque{};
  Vec2 linear_offset{};
  float angular_offset{};
  float correction_factor{0.3f};
  /// The earlier joints that a gear couples.
  std::uint32_t joint1{};
  std::uint32_t joint2{};
  JointKind type{};
  bool collide_connected{};
  bool enable_limit{};
  bool enable_motor{};
};

struct SceneFixture {
  FixtureDef def{};
  /// Of an edge, a polygon, a chain or a loop. A loop does not repeat its first point.
  std::vector<Vec2> vertices{};
};

struct SceneBody {
  std::string name{};
  BodyDef def{};
  std::vector<SceneFixture> fixtures{};
};

struct SceneJoint {
  std::string name{};
  JointDef def{};
};

/// Built through Box2D's public API in this order. A body's or a joint's id is its index.
struct Scene {
  /// The preset that the scene started from, if any.
  std::string preset{};
  Settings settings{};
  std::vector<SceneBody> bodies{};
  std::vector<SceneJoint> joints{};
};

template <>
inline constexpr std::string_view labels_of<BodyType>[] = {"static", "kinematic", "dynamic", };

template <>
inline constexpr std::string_view labels_of<ShapeKind>[] = {"circle", "edge", "polygon", "chain", "box", "loop", };

template <>
inline constexpr std::string_view labels_of<JointKind>[] = {"revolute", "prismatic", "distance", "pulley", "mouse", "gear", "wheel", "weld", "friction", "motor", };

static_assert(sizeof(Settings) == 40);
template <>
inline constexpr Field fields_of<Settings>[] = {
  describe<Vec2>("gravity", 0),
  describe<float>("hz", 8),
  describe<std::int32_t>("sub_steps", 12),
  describe<std::int32_t>("velocity_iterations", 16),
  describe<std::int32_t>("position_iterations", 20),
  describe<float>("restitution_scale", 24),
  describe<std::uint32_t>("body_cap", 28),
  describe<bool>("sleeping", 32),
  describe<bool>("warm_starting", 33),
  describe<bool>("continuous", 34),
  describe<bool>("sub_stepping", 35),
  describe<bool>("auto_clear_forces", 36),
};

static_assert(sizeof(BodyDef) == 60);
template <>
inline constexpr Field fields_of<BodyDef>[] = {
  describe<Vec2>("position", 0),
  describe<float>("angle", 8),
  describe<Vec2>("linear_velocity", 12),
  describe<float>("angular_velocity", 20),
  describe<float>("linear_damping", 24),
  describe<float>("angular_damping", 28),
  describe<float>("gravity_scale", 32),
  describe<float>("mass", 36),
  describe<Vec2>("center", 40),
  describe<float>("inertia", 48),
  describe<bool>("has_mass", 52),
  describe<BodyType>("type", 53),
  describe<bool>("allow_sleep", 54),
  describe<bool>("awake", 55),
  describe<bool>("fixed_rotation", 56),
  describe<bool>("bullet", 57),
  describe<bool>("enabled", 58),
};

static_assert(sizeof(FixtureDef) == 68);
template <>
inline constexpr Field fields_of<FixtureDef>[] = {
  describe<float>("radius", 0),
  describe<Vec2>("half_extents", 4),
  describe<Vec2>("center", 12),
  describe<float>("angle", 20),
  describe<Vec2>("prev_vertex", 24),
  describe<Vec2>("next_vertex", 32),
  describe<float>("density", 40),
  describe<float>("friction", 44),
  describe<float>("restitution", 48),
  describe<float>("restitution_threshold", 52),
  describe<std::uint16_t>("category_bits", 56),
  describe<std::uint16_t>("mask_bits", 58),
  describe<std::int16_t>("group_index", 60),
  describe<ShapeKind>("shape", 62),
  describe<bool>("one_sided", 63),
  describe<bool>("sensor", 64),
};

static_assert(sizeof(JointDef) == 164);
template <>
inline constexpr Field fields_of<JointDef>[] = {
  describe<std::uint32_t>("body_a", 0),
  describe<std::uint32_t>("body_b", 4),
  describe<Vec2>("local_anchor_a", 8),
  describe<Vec2>("local_anchor_b", 16),
  describe<Vec2>("local_axis_a", 24),
  describe<float>("reference_angle", 32),
  describe<float>("lower_angle", 36),
  describe<float>("upper_angle", 40),
  describe<float>("lower_translation", 44),
  describe<float>("upper_translation", 48),
  describe<float>("motor_speed", 52),
  describe<float>("max_motor_force", 56),
  describe<float>("max_motor_torque", 60),
  describe<float>("stiffness", 64),
  describe<float>("damping", 68),
  describe<float>("length", 72),
  describe<float>("min_length", 76),
  describe<float>("max_length", 80),
  describe<Vec2>("ground_anchor_a", 84),
  describe<Vec2>("ground_anchor_b", 92),
  describe<float>("length_a", 100),
  describe<float>("length_b", 104),
  describe<float>("ratio", 108),
  describe<Vec2>("grab", 112),
  describe<Vec2>("target", 120),
  describe<float>("max_force", 128),
  describe<float>("max_torque", 132),
  describe<Vec2>("linear_offset", 136),
  describe<float>("angular_offset", 144),
  describe<float>("correction_factor", 148),
  describe<std::uint32_t>("joint1", 152),
  describe<std::uint32_t>("joint2", 156),
  describe<JointKind>("type", 160),
  describe<bool>("collide_connected", 161),
  describe<bool>("enable_limit", 162),
  describe<bool>("enable_motor", 163),
};

template <class Visit>
void for_each_member(const SceneFixture&, Visit&& visit) {
  visit(Member{"def", 4}, &SceneFixture::def);
  visit(Member{"vertices", 6}, &SceneFixture::vertices);
}

template <class Visit>
void for_each_member(const SceneBody&, Visit&& visit) {
  visit(Member{"name", 4}, &SceneBody::name);
  visit(Member{"def", 6}, &SceneBody::def);
  visit(Member{"fixtures", 8}, &SceneBody::fixtures);
}

template <class Visit>
void for_each_member(const SceneJoint&, Visit&& visit) {
  visit(Member{"name", 4}, &SceneJoint::name);
  visit(Member{"def", 6}, &SceneJoint::def);
}

template <class Visit>
void for_each_member(const Scene&, Visit&& visit) {
  visit(Member{"preset", 4}, &Scene::preset);
  visit(Member{"settings", 6}, &Scene::settings);
  visit(Member{"bodies", 8}, &Scene::bodies);
  visit(Member{"joints", 10}, &Scene::joints);
}

}  // namespace rwd
