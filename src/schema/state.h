// Generated from state.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/scene.h"
#include "base/layout.h"

namespace rwd {

enum class ManifoldKind : std::uint8_t { Circles, FaceA, FaceB, };

/// How Box2D was compiled, as far as that changes results. A file without it is from the stock build.
struct BuildSettings {
  std::uint32_t polygon_vertices{8};
  float length_unit{1};
  bool portable_math{};
  std::uint8_t portable_math_padding[3]{};
};

struct Bounds {
  Vec2 lower{};
  Vec2 upper{};
};

/// The ids that the next body, fixture and joint will get.
struct NextIds {
  std::uint32_t body{};
  std::uint32_t fixture{};
  std::uint32_t joint{};
};

struct WorldRow {
  NextIds next_ids{};
  /// Bodies from this id on were spawned.
  std::uint32_t first_spawned{};
  float inverse_dt{};
  std::int32_t tree_root{};
  std::int32_t first_free_node{};
  bool new_contacts{};
  /// False only between the sub-steps of a world with `sub_stepping`.
  bool step_complete{};
  std::uint8_t step_complete_padding[2]{};
};

struct MassRow {
  float mass{};
  float inverse_mass{};
  float inertia{};
  float inverse_inertia{};
  Vec2 local_center{};
};

struct BodyRow {
  std::uint32_t id{};
  Vec2 position{};
  Rotation rotation{};
  float angle{};
  Vec2 linear_velocity{};
  float angular_velocity{};
  Vec2 center{};
  Vec2 center0{};
  float angle0{};
  float alpha0{};
  Vec2 force{};
  float torque{};
  MassRow mass_data{};
  float linear_damping{};
  float angular_damping{};
  float gravity_scale{};
  float sleep_time{};
  BodyType type{};
  bool awake{};
  bool allow_sleep{};
  bool bullet{};
  bool fixed_rotation{};
  bool enabled{};
  std::uint8_t enabled_padding[2]{};
};

/// What a frozen body gets back when it is unfrozen.
struct ParkedRow {
  std::uint32_t id{};
  Vec2 linear_velocity{};
  float angular_velocity{};
  MassRow mass_data{};
  BodyType type{};
  std::uint8_t type_padding[3]{};
};

struct FixtureRow {
  std::uint32_t id{};
  std::uint32_t body{};
  float density{};
  float friction{};
  float restitution{};
  float restitution_threshold{};
  float radius{};
  /// A circle's centre or a polygon's centroid.
  Vec2 center{};
  /// An edge has 4 vertices. An edge's and a chain's first and last are the ghosts.
  std::uint32_t vertex_count{};
  std::uint16_t category_bits{};
  std::uint16_t mask_bits{};
  std::int16_t group_index{};
  ShapeKind shape{};
  bool one_sided{};
  bool sensor{};
  std::uint8_t sensor_padding[3]{};
};

struct VertexRow {
  std::uint32_t fixture{};
  Vec2 point{};
  /// Of a polygon's side from this vertex to the next.
  Vec2 normal{};
};

/// A fixture of an enabled body has one proxy; a chain has one for each segment.
struct ProxyRow {
  std::int32_t node{};
  Bounds bounds{};
};

struct ContactPoint {
  Vec2 local_point{};
  float normal_impulse{};
  float tangent_impulse{};
  std::uint32_t feature{};
};

struct ContactRow {
  std::int32_t node_a{};
  std::int32_t node_b{};
  Vec2 local_normal{};
  Vec2 local_point{};
  ContactPoint point1{};
  ContactPoint point2{};
  float friction{};
  float restitution{};
  float restitution_threshold{};
  float tangent_speed{};
  float toi{};
  std::uint16_t toi_count{};
  ManifoldKind manifold{};
  std::uint8_t point_count{};
  bool touching{};
  bool enabled{};
  bool refilter{};
  bool has_toi{};
};

struct GearRow {
  std::uint32_t joint1{};
  std::uint32_t joint2{};
  std::uint32_t body_c{};
  std::uint32_t body_d{};
  Vec2 local_anchor_c{};
  Vec2 local_anchor_d{};
  Vec2 local_axis_c{};
  Vec2 local_axis_d{};
  float reference_angle_b{};
  float angular_jacobian{};
};

/// The fields of every kind of joint. Those that a kind does not use are zero.
struct JointRow {
  std::uint32_t id{};
  std::uint32_t body_a{};
  std::uint32_t body_b{};
  Vec2 local_anchor_a{};
  Vec2 local_anchor_b{};
  Vec2 local_x_axis{};
  Vec2 local_y_axis{};
  float reference_angle{};
  float lower_limit{};
  float upper_limit{};
  float motor_speed{};
  float max_force{};
  float max_torque{};
  float stiffness{};
  float damping{};
  float length{};
  float length_b{};
  Vec2 ground_anchor_a{};
  Vec2 ground_anchor_b{};
  float ratio{};
  float constant{};
  /// A mouse joint's target or a motor joint's linear offset.
  Vec2 target{};
  float correction_factor{};
  Vec2 impulse{};
  float angular_impulse{};
  float motor_impulse{};
  float spring_impulse{};
  float lower_impulse{};
  float upper_impulse{};
  /// Directions of the last solve, which only the reaction getters read.
  Vec2 reaction_axis{};
  Vec2 reaction_normal{};
  GearRow gear{};
  JointKind type{};
  bool collide_connected{};
  bool enable_limit{};
  bool enable_motor{};
};

/// A node of the broad-phase tree; its id is its position. A free node has height -1.
struct NodeRow {
  Bounds bounds{};
  /// The next free node, if this one is free.
  std::int32_t parent{};
  std::int32_t child1{};
  std::int32_t child2{};
  std::int16_t height{};
  bool moved{};
  std::uint8_t moved_padding[1]{};
};

/// A proxy that waits for the next search for pairs.
struct MoveRow {
  std::int32_t node{};
};

/// Box2D's lists are stored oldest first, which for bodies, fixtures and joints is the order of
/// their ids. Vertices and proxies follow their fixtures' order.
struct State {
  Settings settings{};
  WorldRow world{};
  std::vector<BodyRow> bodies{};
  std::vector<ParkedRow> parked{};
  std::vector<FixtureRow> fixtures{};
  std::vector<VertexRow> vertices{};
  std::vector<JointRow> joints{};
  std::vector<ContactRow> contacts{};
  std::vector<ProxyRow> proxies{};
  std::vector<NodeRow> nodes{};
  std::vector<MoveRow> moves{};
};

template <>
inline constexpr std::string_view labels_of<ManifoldKind>[] = {"circles", "face_a", "face_b", };

static_assert(sizeof(BuildSettings) == 12);
template <>
inline constexpr Field fields_of<BuildSettings>[] = {
  describe<std::uint32_t>("polygon_vertices", 0),
  describe<float>("length_unit", 4),
  describe<bool>("portable_math", 8),
};

static_assert(sizeof(Bounds) == 16);
template <>
inline constexpr Field fields_of<Bounds>[] = {
  describe<Vec2>("lower", 0),
  describe<Vec2>("upper", 8),
};

static_assert(sizeof(NextIds) == 12);
template <>
inline constexpr Field fields_of<NextIds>[] = {
  describe<std::uint32_t>("body", 0),
  describe<std::uint32_t>("fixture", 4),
  describe<std::uint32_t>("joint", 8),
};

static_assert(sizeof(WorldRow) == 32);
template <>
inline constexpr Field fields_of<WorldRow>[] = {
  describe<NextIds>("next_ids", 0),
  describe<std::uint32_t>("first_spawned", 12),
  describe<float>("inverse_dt", 16),
  describe<std::int32_t>("tree_root", 20),
  describe<std::int32_t>("first_free_node", 24),
  describe<bool>("new_contacts", 28),
  describe<bool>("step_complete", 29),
};

static_assert(sizeof(MassRow) == 24);
template <>
inline constexpr Field fields_of<MassRow>[] = {
  describe<float>("mass", 0),
  describe<float>("inverse_mass", 4),
  describe<float>("inertia", 8),
  describe<float>("inverse_inertia", 12),
  describe<Vec2>("local_center", 16),
};

static_assert(sizeof(BodyRow) == 120);
template <>
inline constexpr Field fields_of<BodyRow>[] = {
  describe<std::uint32_t>("id", 0),
  describe<Vec2>("position", 4),
  describe<Rotation>("rotation", 12),
  describe<float>("angle", 20),
  describe<Vec2>("linear_velocity", 24),
  describe<float>("angular_velocity", 32),
  describe<Vec2>("center", 36),
  describe<Vec2>("center0", 44),
  describe<float>("angle0", 52),
  describe<float>("alpha0", 56),
  describe<Vec2>("force", 60),
  describe<float>("torque", 68),
  describe<MassRow>("mass_data", 72),
  describe<float>("linear_damping", 96),
  describe<float>("angular_damping", 100),
  describe<float>("gravity_scale", 104),
  describe<float>("sleep_time", 108),
  describe<BodyType>("type", 112),
  describe<bool>("awake", 113),
  describe<bool>("allow_sleep", 114),
  describe<bool>("bullet", 115),
  describe<bool>("fixed_rotation", 116),
  describe<bool>("enabled", 117),
};

static_assert(sizeof(ParkedRow) == 44);
template <>
inline constexpr Field fields_of<ParkedRow>[] = {
  describe<std::uint32_t>("id", 0),
  describe<Vec2>("linear_velocity", 4),
  describe<float>("angular_velocity", 12),
  describe<MassRow>("mass_data", 16),
  describe<BodyType>("type", 40),
};

static_assert(sizeof(FixtureRow) == 52);
template <>
inline constexpr Field fields_of<FixtureRow>[] = {
  describe<std::uint32_t>("id", 0),
  describe<std::uint32_t>("body", 4),
  describe<float>("density", 8),
  describe<float>("friction", 12),
  describe<float>("restitution", 16),
  describe<float>("restitution_threshold", 20),
  describe<float>("radius", 24),
  describe<Vec2>("center", 28),
  describe<std::uint32_t>("vertex_count", 36),
  describe<std::uint16_t>("category_bits", 40),
  describe<std::uint16_t>("mask_bits", 42),
  describe<std::int16_t>("group_index", 44),
  describe<ShapeKind>("shape", 46),
  describe<bool>("one_sided", 47),
  describe<bool>("sensor", 48),
};

static_assert(sizeof(VertexRow) == 20);
template <>
inline constexpr Field fields_of<VertexRow>[] = {
  describe<std::uint32_t>("fixture", 0),
  describe<Vec2>("point", 4),
  describe<Vec2>("normal", 12),
};

static_assert(sizeof(ProxyRow) == 20);
template <>
inline constexpr Field fields_of<ProxyRow>[] = {
  describe<std::int32_t>("node", 0),
  describe<Bounds>("bounds", 4),
};

static_assert(sizeof(ContactPoint) == 20);
template <>
inline constexpr Field fields_of<ContactPoint>[] = {
  describe<Vec2>("local_point", 0),
  describe<float>("normal_impulse", 8),
  describe<float>("tangent_impulse", 12),
  describe<std::uint32_t>("feature", 16),
};

static_assert(sizeof(ContactRow) == 92);
template <>
inline constexpr Field fields_of<ContactRow>[] = {
  describe<std::int32_t>("node_a", 0),
  describe<std::int32_t>("node_b", 4),
  describe<Vec2>("local_normal", 8),
  describe<Vec2>("local_point", 16),
  describe<ContactPoint>("point1", 24),
  describe<ContactPoint>("point2", 44),
  describe<float>("friction", 64),
  describe<float>("restitution", 68),
  describe<float>("restitution_threshold", 72),
  describe<float>("tangent_speed", 76),
  describe<float>("toi", 80),
  describe<std::uint16_t>("toi_count", 84),
  describe<ManifoldKind>("manifold", 86),
  describe<std::uint8_t>("point_count", 87),
  describe<bool>("touching", 88),
  describe<bool>("enabled", 89),
  describe<bool>("refilter", 90),
  describe<bool>("has_toi", 91),
};

static_assert(sizeof(GearRow) == 56);
template <>
inline constexpr Field fields_of<GearRow>[] = {
  describe<std::uint32_t>("joint1", 0),
  describe<std::uint32_t>("joint2", 4),
  describe<std::uint32_t>("body_c", 8),
  describe<std::uint32_t>("body_d", 12),
  describe<Vec2>("local_anchor_c", 16),
  describe<Vec2>("local_anchor_d", 24),
  describe<Vec2>("local_axis_c", 32),
  describe<Vec2>("local_axis_d", 40),
  describe<float>("reference_angle_b", 48),
  describe<float>("angular_jacobian", 52),
};

static_assert(sizeof(JointRow) == 224);
template <>
inline constexpr Field fields_of<JointRow>[] = {
  describe<std::uint32_t>("id", 0),
  describe<std::uint32_t>("body_a", 4),
  describe<std::uint32_t>("body_b", 8),
  describe<Vec2>("local_anchor_a", 12),
  describe<Vec2>("local_anchor_b", 20),
  describe<Vec2>("local_x_axis", 28),
  describe<Vec2>("local_y_axis", 36),
  describe<float>("reference_angle", 44),
  describe<float>("lower_limit", 48),
  describe<float>("upper_limit", 52),
  describe<float>("motor_speed", 56),
  describe<float>("max_force", 60),
  describe<float>("max_torque", 64),
  describe<float>("stiffness", 68),
  describe<float>("damping", 72),
  describe<float>("length", 76),
  describe<float>("length_b", 80),
  describe<Vec2>("ground_anchor_a", 84),
  describe<Vec2>("ground_anchor_b", 92),
  describe<float>("ratio", 100),
  describe<float>("constant", 104),
  describe<Vec2>("target", 108),
  describe<float>("correction_factor", 116),
  describe<Vec2>("impulse", 120),
  describe<float>("angular_impulse", 128),
  describe<float>("motor_impulse", 132),
  describe<float>("spring_impulse", 136),
  describe<float>("lower_impulse", 140),
  describe<float>("upper_impulse", 144),
  describe<Vec2>("reaction_axis", 148),
  describe<Vec2>("reaction_normal", 156),
  describe<GearRow>("gear", 164),
  describe<JointKind>("type", 220),
  describe<bool>("collide_connected", 221),
  describe<bool>("enable_limit", 222),
  describe<bool>("enable_motor", 223),
};

static_assert(sizeof(NodeRow) == 32);
template <>
inline constexpr Field fields_of<NodeRow>[] = {
  describe<Bounds>("bounds", 0),
  describe<std::int32_t>("parent", 16),
  describe<std::int32_t>("child1", 20),
  describe<std::int32_t>("child2", 24),
  describe<std::int16_t>("height", 28),
  describe<bool>("moved", 30),
};

static_assert(sizeof(MoveRow) == 4);
template <>
inline constexpr Field fields_of<MoveRow>[] = {
  describe<std::int32_t>("node", 0),
};

template <class Visit>
void for_each_member(const State&, Visit&& visit) {
  visit(Member{"settings", 4}, &State::settings);
  visit(Member{"world", 6}, &State::world);
  visit(Member{"bodies", 8}, &State::bodies);
  visit(Member{"parked", 10}, &State::parked);
  visit(Member{"fixtures", 12}, &State::fixtures);
  visit(Member{"vertices", 14}, &State::vertices);
  visit(Member{"joints", 16}, &State::joints);
  visit(Member{"contacts", 18}, &State::contacts);
  visit(Member{"proxies", 20}, &State::proxies);
  visit(Member{"nodes", 22}, &State::nodes);
  visit(Member{"moves", 24}, &State::moves);
}

}  // namespace rwd
