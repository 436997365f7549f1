// Generated from box2d3.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "schema/basic.h"
#include "schema/scene.h"
#include "schema/state.h"
#include "base/layout.h"

namespace rwd {

namespace box2d3 {

enum class ShapeKind : std::uint8_t { Circle, Capsule, Segment, Polygon, ChainSegment, };

enum class JointKind : std::uint8_t { Distance, Filter, Motor, Mouse, Prismatic, Revolute, Weld, Wheel, };

struct World {
  Vec2 gravity{};
  float hit_event_threshold{};
  float restitution_threshold{};
  float max_linear_speed{};
  float max_contact_push_speed{};
  float contact_hertz{};
  float contact_damping_ratio{};
  /// These two are only in 3.1.0.
  float joint_hertz{};
  float joint_damping_ratio{};
  float inverse_sub_step{};
  std::int32_t island_to_split{};
  std::uint64_t step_count{};
  bool enable_sleep{};
  bool enable_warm_starting{};
  bool enable_continuous{};
  bool enable_speculative{};
  std::uint8_t enable_speculative_padding[4]{};
};

struct Slot {
  std::int32_t index{};
};

/// Where the row is that a step works on: in a solver set, or in one colour of the awake set.
struct Home {
  std::int32_t set{};
  std::int32_t color{};
  std::int32_t index{};
};

/// A place in an island's list.
struct Membership {
  std::int32_t island{};
  std::int32_t previous{};
  std::int32_t next{};
};

/// A place in a body's list of contacts or joints. A key is twice a slot, plus 1 for its edge b.
struct Edge {
  std::int32_t body{};
  std::int32_t previous_key{};
  std::int32_t next_key{};
};

/// Up to 31 bytes, and then zeros.
struct Name {
  std::uint64_t part0{};
  std::uint64_t part1{};
  std::uint64_t part2{};
  std::uint64_t part3{};
};

struct BodyLinks {
  std::int32_t set{};
  std::int32_t index{};
  std::int32_t first_contact_key{};
  std::int32_t contact_count{};
  std::int32_t first_shape{};
  std::int32_t shape_count{};
  std::int32_t first_chain{};
  std::int32_t first_joint_key{};
  std::int32_t joint_count{};
  box2d3::Membership member{};
};

struct Body {
  box2d3::Name name{};
  std::uint64_t user_data{};
  box2d3::BodyLinks links{};
  float mass{};
  float inertia{};
  float sleep_threshold{};
  float sleep_time{};
  std::int32_t move_event{};
  /// Its own slot, or -1 if that is free. So it is in other rows too.
  std::int32_t slot{};
  BodyType type{};
  std::uint8_t type_padding[1]{};
  std::uint16_t generation{};
  bool enable_sleep{};
  bool fixed_rotation{};
  bool is_speed_capped{};
  bool is_marked{};
};

struct BodySim {
  Vec2 position{};
  Rotation rotation{};
  Vec2 center{};
  Rotation rotation0{};
  Vec2 center0{};
  Vec2 local_center{};
  Vec2 force{};
  float torque{};
  float inverse_mass{};
  float inverse_inertia{};
  float min_extent{};
  float max_extent{};
  float linear_damping{};
  float angular_damping{};
  float gravity_scale{};
  std::int32_t body{};
  bool is_fast{};
  bool bullet{};
  bool is_speed_capped{};
  bool allow_fast_rotation{};
  bool enlarges_bounds{};
  std::uint8_t enlarges_bounds_padding[3]{};
};

/// Only an awake body has one.
struct BodyState {
  Vec2 linear_velocity{};
  float angular_velocity{};
  std::int32_t flags{};
  Vec2 delta_position{};
  Rotation delta_rotation{};
};

struct Circle {
  Vec2 center{};
  float radius{};
};

struct Capsule {
  Vec2 center1{};
  Vec2 center2{};
  float radius{};
};

struct Segment {
  Vec2 point1{};
  Vec2 point2{};
};

struct Points {
  Vec2 p0{};
  Vec2 p1{};
  Vec2 p2{};
  Vec2 p3{};
  Vec2 p4{};
  Vec2 p5{};
  Vec2 p6{};
  Vec2 p7{};
};

struct Polygon {
  box2d3::Points vertices{};
  box2d3::Points normals{};
  Vec2 centroid{};
  float radius{};
  std::int32_t count{};
};

struct ChainSegment {
  Vec2 ghost1{};
  box2d3::Segment segment{};
  Vec2 ghost2{};
  std::int32_t chain{};
};

struct Material {
  float friction{};
  float restitution{};
  float rolling_resistance{};
  float tangent_speed{};
  std::int32_t user_material{};
  std::uint32_t color{};
};

/// Of its five geometries, all but one are zero.
struct Shape {
  std::int32_t slot{};
  std::int32_t body_slot{};
  std::int32_t previous{};
  std::int32_t next{};
  std::int32_t sensor_slot{};
  float density{};
  float friction{};
  float restitution{};
  float rolling_resistance{};
  float tangent_speed{};
  std::int32_t user_material{};
  Bounds bounds{};
  Bounds fat_bounds{};
  Vec2 local_centroid{};
  /// Four times its node, plus its tree.
  std::int32_t proxy_key{};
  std::uint64_t category_bits{};
  std::uint64_t mask_bits{};
  std::int32_t group_index{};
  std::uint32_t color{};
  std::uint64_t user_data{};
  std::uint16_t generation{};
  bool enable_sensor_events{};
  bool enable_contact_events{};
  bool enable_hit_events{};
  bool enable_pre_solve_events{};
  bool has_enlarged_bounds{};
  box2d3::ShapeKind type{};
  box2d3::Circle circle{};
  box2d3::Capsule capsule{};
  box2d3::Segment segment{};
  box2d3::Polygon polygon{};
  box2d3::ChainSegment chain_segment{};
  std::uint8_t chain_segment_padding[4]{};
};

struct Chain {
  std::int32_t slot{};
  std::int32_t body{};
  std::int32_t next{};
  std::uint16_t generation{};
  std::uint8_t generation_padding[2]{};
};

struct Joint {
  std::uint64_t user_data{};
  box2d3::Home home{};
  box2d3::Edge edge_a{};
  box2d3::Edge edge_b{};
  std::int32_t slot{};
  box2d3::Membership member{};
  float draw_size{};
  box2d3::JointKind type{};
  std::uint8_t type_padding[1]{};
  std::uint16_t generation{};
  bool is_marked{};
  bool collide_connected{};
  std::uint8_t collide_connected_padding[2]{};
};

struct Softness {
  float bias_rate{};
  float mass_scale{};
  float impulse_scale{};
};

struct Matrix {
  Vec2 column_x{};
  Vec2 column_y{};
};

/// What the last step has prepared for a joint between two bodies.
struct Arms {
  std::int32_t state_a{};
  std::int32_t state_b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
};

struct DistanceJoint {
  float length{};
  float hertz{};
  float damping_ratio{};
  float min_length{};
  float max_length{};
  float max_motor_force{};
  float motor_speed{};
  float impulse{};
  float lower_impulse{};
  float upper_impulse{};
  float motor_impulse{};
  box2d3::Arms arms{};
  Vec2 delta_center{};
  box2d3::Softness softness{};
  float axial_mass{};
  bool enable_spring{};
  bool enable_limit{};
  bool enable_motor{};
  std::uint8_t enable_motor_padding[1]{};
};

struct MotorJoint {
  Vec2 linear_offset{};
  float angular_offset{};
  Vec2 linear_impulse{};
  float angular_impulse{};
  float max_force{};
  float max_torque{};
  float correction_factor{};
  box2d3::Arms arms{};
  Vec2 delta_center{};
  float delta_angle{};
  box2d3::Matrix linear_mass{};
  float angular_mass{};
};

struct MouseJoint {
  Vec2 target{};
  float hertz{};
  float damping_ratio{};
  float max_force{};
  Vec2 linear_impulse{};
  float angular_impulse{};
  box2d3::Softness linear_softness{};
  box2d3::Softness angular_softness{};
  std::int32_t state_b{};
  Vec2 anchor_b{};
  Vec2 delta_center{};
  box2d3::Matrix linear_mass{};
};

struct PrismaticJoint {
  Vec2 local_axis{};
  Vec2 impulse{};
  float spring_impulse{};
  float motor_impulse{};
  float lower_impulse{};
  float upper_impulse{};
  float hertz{};
  float damping_ratio{};
  /// Only in 3.1.1.
  float target_translation{};
  float max_motor_force{};
  float motor_speed{};
  float reference_angle{};
  float lower_translation{};
  float upper_translation{};
  box2d3::Arms arms{};
  Vec2 axis{};
  Vec2 delta_center{};
  float delta_angle{};
  float axial_mass{};
  box2d3::Softness softness{};
  bool enable_spring{};
  bool enable_limit{};
  bool enable_motor{};
  std::uint8_t enable_motor_padding[1]{};
};

struct RevoluteJoint {
  Vec2 linear_impulse{};
  float spring_impulse{};
  float motor_impulse{};
  float lower_impulse{};
  float upper_impulse{};
  float hertz{};
  float damping_ratio{};
  /// Only in 3.1.1.
  float target_angle{};
  float max_motor_torque{};
  float motor_speed{};
  float reference_angle{};
  float lower_angle{};
  float upper_angle{};
  box2d3::Arms arms{};
  Vec2 delta_center{};
  float delta_angle{};
  float axial_mass{};
  box2d3::Softness softness{};
  bool enable_spring{};
  bool enable_motor{};
  bool enable_limit{};
  std::uint8_t enable_limit_padding[1]{};
};

struct WeldJoint {
  float reference_angle{};
  float linear_hertz{};
  float linear_damping_ratio{};
  float angular_hertz{};
  float angular_damping_ratio{};
  box2d3::Softness linear_softness{};
  box2d3::Softness angular_softness{};
  Vec2 linear_impulse{};
  float angular_impulse{};
  box2d3::Arms arms{};
  Vec2 delta_center{};
  float delta_angle{};
  float axial_mass{};
};

struct WheelJoint {
  Vec2 local_axis{};
  float perpendicular_impulse{};
  float motor_impulse{};
  float spring_impulse{};
  float lower_impulse{};
  float upper_impulse{};
  float max_motor_torque{};
  float motor_speed{};
  float lower_translation{};
  float upper_translation{};
  float hertz{};
  float damping_ratio{};
  box2d3::Arms arms{};
  Vec2 axis{};
  Vec2 delta_center{};
  float perpendicular_mass{};
  float motor_mass{};
  float axial_mass{};
  box2d3::Softness softness{};
  bool enable_spring{};
  bool enable_motor{};
  bool enable_limit{};
  std::uint8_t enable_limit_padding[1]{};
};

/// Of its seven kinds, all but one at most are zero.
struct JointSim {
  std::int32_t joint{};
  std::int32_t body_slot_a{};
  std::int32_t body_slot_b{};
  box2d3::JointKind type{};
  std::uint8_t type_padding[3]{};
  Vec2 local_anchor_a{};
  Vec2 local_anchor_b{};
  float inverse_mass_a{};
  float inverse_mass_b{};
  float inverse_inertia_a{};
  float inverse_inertia_b{};
  /// These three are only in 3.1.1.
  float constraint_hertz{};
  float constraint_damping_ratio{};
  box2d3::Softness constraint_softness{};
  box2d3::DistanceJoint distance{};
  box2d3::MotorJoint motor{};
  box2d3::MouseJoint mouse{};
  box2d3::PrismaticJoint prismatic{};
  box2d3::RevoluteJoint revolute{};
  box2d3::WeldJoint weld{};
  box2d3::WheelJoint wheel{};
};

struct Contact {
  box2d3::Home home{};
  box2d3::Edge edge_a{};
  box2d3::Edge edge_b{};
  std::int32_t shape_a{};
  std::int32_t shape_b{};
  box2d3::Membership member{};
  std::int32_t slot{};
  std::uint32_t flags{};
  bool is_marked{};
  std::uint8_t is_marked_padding[3]{};
};

struct ManifoldPoint {
  Vec2 point{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  float separation{};
  float normal_impulse{};
  float tangent_impulse{};
  float total_normal_impulse{};
  float normal_velocity{};
  std::uint16_t feature{};
  bool persisted{};
  std::uint8_t persisted_padding[1]{};
};

struct Manifold {
  Vec2 normal{};
  float rolling_impulse{};
  box2d3::ManifoldPoint point1{};
  box2d3::ManifoldPoint point2{};
  std::int32_t point_count{};
};

/// The vertices of each shape at which the last search for their distance ended.
struct Simplex {
  std::uint16_t count{};
  std::uint8_t a1{};
  std::uint8_t a2{};
  std::uint8_t a3{};
  std::uint8_t b1{};
  std::uint8_t b2{};
  std::uint8_t b3{};
};

struct ContactSim {
  std::int32_t contact{};
  std::int32_t state_a{};
  std::int32_t state_b{};
  std::int32_t shape_a{};
  std::int32_t shape_b{};
  float inverse_mass_a{};
  float inverse_inertia_a{};
  float inverse_mass_b{};
  float inverse_inertia_b{};
  box2d3::Manifold manifold{};
  float friction{};
  float restitution{};
  float rolling_resistance{};
  float tangent_speed{};
  std::uint32_t flags{};
  box2d3::Simplex simplex{};
};

struct List {
  std::int32_t first{};
  std::int32_t last{};
  std::int32_t count{};
};

struct Island {
  std::int32_t set{};
  std::int32_t index{};
  std::int32_t slot{};
  box2d3::List bodies{};
  box2d3::List contacts{};
  box2d3::List joints{};
  /// The island that it waits to be merged into.
  std::int32_t parent{};
  std::int32_t removed_constraints{};
};

struct BitBlock {
  std::uint64_t bits{};
};

struct Tree {
  std::int32_t root{};
  std::int32_t node_count{};
  std::int32_t first_free{};
  std::int32_t leaf_count{};
};

struct Node {
  Bounds bounds{};
  std::uint64_t category_bits{};
  /// A leaf has its shape here, and then 0.
  std::int32_t child1{};
  std::int32_t child2{};
  /// The next free node, if this one is free.
  std::int32_t parent{};
  std::uint16_t height{};
  std::uint16_t flags{};
};

struct Overlap {
  std::int32_t shape{};
  std::uint16_t generation{};
  std::uint8_t generation_padding[2]{};
};

/// What a game holds of an object, less its world. It counts from 1.
struct Handle {
  std::int32_t index1{};
  std::uint16_t generation{};
  std::uint8_t generation_padding[2]{};
};

struct MoveEvent {
  Vec2 position{};
  Rotation rotation{};
  box2d3::Handle body{};
  std::uint64_t user_data{};
  bool fell_asleep{};
  std::uint8_t fell_asleep_padding[7]{};
};

struct PairEvent {
  box2d3::Handle a{};
  box2d3::Handle b{};
};

struct BeginEvent {
  box2d3::PairEvent shapes{};
  box2d3::Manifold manifold{};
};

struct HitEvent {
  box2d3::PairEvent shapes{};
  Vec2 point{};
  Vec2 normal{};
  float approach_speed{};
};

/// Each member has the rows of one kind of array, owner after owner.
struct Rows {
  std::vector<box2d3::World> world{};
  /// Of the bodies, shapes, joints, contacts, islands, chains and solver sets.
  std::vector<box2d3::Slot> free_slots{};
  std::vector<box2d3::Body> bodies{};
  std::vector<box2d3::Shape> shapes{};
  std::vector<box2d3::Joint> joints{};
  std::vector<box2d3::Contact> contacts{};
  std::vector<box2d3::Island> islands{};
  std::vector<box2d3::Chain> chains{};
  /// Each sensor's shape, and each solver set's own slot.
  std::vector<box2d3::Slot> sensors{};
  std::vector<box2d3::Slot> sets{};
  std::vector<box2d3::Tree> trees{};
  /// Of each chain.
  std::vector<box2d3::Slot> chain_shapes{};
  std::vector<box2d3::Material> chain_materials{};
  /// Of each sensor.
  std::vector<box2d3::Overlap> overlaps{};
  /// Of each solver set: the static one, the disabled, the awake, and then the sleeping ones.
  std::vector<box2d3::BodySim> body_sims{};
  std::vector<box2d3::JointSim> joint_sims{};
  std::vector<box2d3::ContactSim> contact_sims{};
  std::vector<box2d3::Slot> island_sims{};
  std::vector<box2d3::BodyState> body_states{};
  /// Of each colour of the awake set.
  std::vector<box2d3::BitBlock> color_bodies{};
  std::vector<box2d3::JointSim> color_joint_sims{};
  std::vector<box2d3::ContactSim> color_contact_sims{};
  /// Of each tree.
  std::vector<box2d3::Node> nodes{};
  /// The proxy keys that wait for the next search for pairs.
  std::vector<box2d3::Slot> moves{};
  std::vector<box2d3::MoveEvent> move_events{};
  std::vector<box2d3::PairEvent> sensor_begin_events{};
  std::vector<box2d3::BeginEvent> contact_begin_events{};
  std::vector<box2d3::HitEvent> hit_events{};
  /// Those that the game can read, and those that it will get after the next step.
  std::vector<box2d3::PairEvent> sensor_end_events{};
  std::vector<box2d3::PairEvent> contact_end_events{};
};

/// How many of a kind's rows one owner has.
struct Share {
  /// The position of a member of `Rows`.
  std::uint32_t kind{};
  std::uint32_t owner{};
  std::uint32_t count{};
};

/// Everything that the next step and its events depend on.
struct State {
  /// The last number of Box2D's version.
  std::uint32_t revision{};
  box2d3::Rows rows{};
  /// By kind and owner. An owner with no rows has none.
  std::vector<box2d3::Share> shares{};
};

struct SeenBody {
  box2d3::Body body{};
  box2d3::BodySim sim{};
  box2d3::BodyState state{};
  bool exists{};
  bool awake{};
  bool enabled{};
  std::uint8_t enabled_padding[1]{};
};

struct SeenShape {
  box2d3::Shape shape{};
  bool exists{};
  bool sensor{};
  std::uint8_t sensor_padding[6]{};
};

struct SeenJoint {
  box2d3::Joint joint{};
  box2d3::JointSim sim{};
  bool exists{};
  std::uint8_t exists_padding[3]{};
};

/// What a recording holds: the objects by their slots, with all hidden fields zero.
struct Seen {
  box2d3::World world{};
  std::vector<box2d3::SeenBody> bodies{};
  std::vector<box2d3::SeenShape> shapes{};
  std::vector<box2d3::SeenJoint> joints{};
};

}  // namespace box2d3

template <>
inline constexpr std::string_view labels_of<box2d3::ShapeKind>[] = {"circle", "capsule", "segment", "polygon", "chain_segment", };

template <>
inline constexpr std::string_view labels_of<box2d3::JointKind>[] = {"distance", "filter", "motor", "mouse", "prismatic", "revolute", "weld", "wheel", };

static_assert(sizeof(box2d3::World) == 64);
template <>
inline constexpr Field fields_of<box2d3::World>[] = {
  describe<Vec2>("gravity", 0),
  describe<float>("hit_event_threshold", 8),
  describe<float>("restitution_threshold", 12),
  describe<float>("max_linear_speed", 16),
  describe<float>("max_contact_push_speed", 20),
  describe<float>("contact_hertz", 24),
  describe<float>("contact_damping_ratio", 28),
  describe<float>("joint_hertz", 32),
  describe<float>("joint_damping_ratio", 36),
  describe<float>("inverse_sub_step", 40, {.is_hidden = true}),
  describe<std::int32_t>("island_to_split", 44, {.is_hidden = true}),
  describe<std::uint64_t>("step_count", 48, {.is_hidden = true, .is_label = true}),
  describe<bool>("enable_sleep", 56),
  describe<bool>("enable_warm_starting", 57),
  describe<bool>("enable_continuous", 58),
  describe<bool>("enable_speculative", 59),
};

static_assert(sizeof(box2d3::Slot) == 4);
template <>
inline constexpr Field fields_of<box2d3::Slot>[] = {
  describe<std::int32_t>("index", 0),
};

static_assert(sizeof(box2d3::Home) == 12);
template <>
inline constexpr Field fields_of<box2d3::Home>[] = {
  describe<std::int32_t>("set", 0),
  describe<std::int32_t>("color", 4),
  describe<std::int32_t>("index", 8),
};

static_assert(sizeof(box2d3::Membership) == 12);
template <>
inline constexpr Field fields_of<box2d3::Membership>[] = {
  describe<std::int32_t>("island", 0),
  describe<std::int32_t>("previous", 4),
  describe<std::int32_t>("next", 8),
};

static_assert(sizeof(box2d3::Edge) == 12);
template <>
inline constexpr Field fields_of<box2d3::Edge>[] = {
  describe<std::int32_t>("body", 0),
  describe<std::int32_t>("previous_key", 4),
  describe<std::int32_t>("next_key", 8),
};

static_assert(sizeof(box2d3::Name) == 32);
template <>
inline constexpr Field fields_of<box2d3::Name>[] = {
  describe<std::uint64_t>("part0", 0),
  describe<std::uint64_t>("part1", 8),
  describe<std::uint64_t>("part2", 16),
  describe<std::uint64_t>("part3", 24),
};

static_assert(sizeof(box2d3::BodyLinks) == 48);
template <>
inline constexpr Field fields_of<box2d3::BodyLinks>[] = {
  describe<std::int32_t>("set", 0),
  describe<std::int32_t>("index", 4),
  describe<std::int32_t>("first_contact_key", 8),
  describe<std::int32_t>("contact_count", 12),
  describe<std::int32_t>("first_shape", 16),
  describe<std::int32_t>("shape_count", 20),
  describe<std::int32_t>("first_chain", 24),
  describe<std::int32_t>("first_joint_key", 28),
  describe<std::int32_t>("joint_count", 32),
  describe<box2d3::Membership>("member", 36),
};

static_assert(sizeof(box2d3::Body) == 120);
template <>
inline constexpr Field fields_of<box2d3::Body>[] = {
  describe<box2d3::Name>("name", 0, {.is_label = true}),
  describe<std::uint64_t>("user_data", 32, {.is_label = true}),
  describe<box2d3::BodyLinks>("links", 40, {.is_hidden = true}),
  describe<float>("mass", 88),
  describe<float>("inertia", 92),
  describe<float>("sleep_threshold", 96),
  describe<float>("sleep_time", 100),
  describe<std::int32_t>("move_event", 104, {.is_hidden = true}),
  describe<std::int32_t>("slot", 108, {.is_hidden = true}),
  describe<BodyType>("type", 112),
  describe<std::uint16_t>("generation", 114),
  describe<bool>("enable_sleep", 116),
  describe<bool>("fixed_rotation", 117),
  describe<bool>("is_speed_capped", 118, {.is_hidden = true}),
  describe<bool>("is_marked", 119, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::BodySim) == 100);
template <>
inline constexpr Field fields_of<box2d3::BodySim>[] = {
  describe<Vec2>("position", 0),
  describe<Rotation>("rotation", 8),
  describe<Vec2>("center", 16, {.is_hidden = true}),
  describe<Rotation>("rotation0", 24, {.is_hidden = true}),
  describe<Vec2>("center0", 32, {.is_hidden = true}),
  describe<Vec2>("local_center", 40),
  describe<Vec2>("force", 48),
  describe<float>("torque", 56),
  describe<float>("inverse_mass", 60, {.is_hidden = true}),
  describe<float>("inverse_inertia", 64, {.is_hidden = true}),
  describe<float>("min_extent", 68, {.is_hidden = true}),
  describe<float>("max_extent", 72, {.is_hidden = true}),
  describe<float>("linear_damping", 76),
  describe<float>("angular_damping", 80),
  describe<float>("gravity_scale", 84),
  describe<std::int32_t>("body", 88, {.is_hidden = true}),
  describe<bool>("is_fast", 92, {.is_hidden = true}),
  describe<bool>("bullet", 93),
  describe<bool>("is_speed_capped", 94, {.is_hidden = true}),
  describe<bool>("allow_fast_rotation", 95),
  describe<bool>("enlarges_bounds", 96, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::BodyState) == 32);
template <>
inline constexpr Field fields_of<box2d3::BodyState>[] = {
  describe<Vec2>("linear_velocity", 0),
  describe<float>("angular_velocity", 8),
  describe<std::int32_t>("flags", 12, {.is_hidden = true}),
  describe<Vec2>("delta_position", 16, {.is_hidden = true}),
  describe<Rotation>("delta_rotation", 24, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::Circle) == 12);
template <>
inline constexpr Field fields_of<box2d3::Circle>[] = {
  describe<Vec2>("center", 0),
  describe<float>("radius", 8),
};

static_assert(sizeof(box2d3::Capsule) == 20);
template <>
inline constexpr Field fields_of<box2d3::Capsule>[] = {
  describe<Vec2>("center1", 0),
  describe<Vec2>("center2", 8),
  describe<float>("radius", 16),
};

static_assert(sizeof(box2d3::Segment) == 16);
template <>
inline constexpr Field fields_of<box2d3::Segment>[] = {
  describe<Vec2>("point1", 0),
  describe<Vec2>("point2", 8),
};

static_assert(sizeof(box2d3::Points) == 64);
template <>
inline constexpr Field fields_of<box2d3::Points>[] = {
  describe<Vec2>("p0", 0),
  describe<Vec2>("p1", 8),
  describe<Vec2>("p2", 16),
  describe<Vec2>("p3", 24),
  describe<Vec2>("p4", 32),
  describe<Vec2>("p5", 40),
  describe<Vec2>("p6", 48),
  describe<Vec2>("p7", 56),
};

static_assert(sizeof(box2d3::Polygon) == 144);
template <>
inline constexpr Field fields_of<box2d3::Polygon>[] = {
  describe<box2d3::Points>("vertices", 0),
  describe<box2d3::Points>("normals", 64),
  describe<Vec2>("centroid", 128),
  describe<float>("radius", 136),
  describe<std::int32_t>("count", 140),
};

static_assert(sizeof(box2d3::ChainSegment) == 36);
template <>
inline constexpr Field fields_of<box2d3::ChainSegment>[] = {
  describe<Vec2>("ghost1", 0),
  describe<box2d3::Segment>("segment", 8),
  describe<Vec2>("ghost2", 24),
  describe<std::int32_t>("chain", 32, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::Material) == 24);
template <>
inline constexpr Field fields_of<box2d3::Material>[] = {
  describe<float>("friction", 0),
  describe<float>("restitution", 4),
  describe<float>("rolling_resistance", 8),
  describe<float>("tangent_speed", 12),
  describe<std::int32_t>("user_material", 16),
  describe<std::uint32_t>("color", 20, {.is_label = true}),
};

static_assert(sizeof(box2d3::Shape) == 360);
template <>
inline constexpr Field fields_of<box2d3::Shape>[] = {
  describe<std::int32_t>("slot", 0, {.is_hidden = true}),
  describe<std::int32_t>("body_slot", 4),
  describe<std::int32_t>("previous", 8, {.is_hidden = true}),
  describe<std::int32_t>("next", 12, {.is_hidden = true}),
  describe<std::int32_t>("sensor_slot", 16, {.is_hidden = true}),
  describe<float>("density", 20),
  describe<float>("friction", 24),
  describe<float>("restitution", 28),
  describe<float>("rolling_resistance", 32),
  describe<float>("tangent_speed", 36),
  describe<std::int32_t>("user_material", 40),
  describe<Bounds>("bounds", 44, {.is_hidden = true}),
  describe<Bounds>("fat_bounds", 60, {.is_hidden = true}),
  describe<Vec2>("local_centroid", 76, {.is_hidden = true}),
  describe<std::int32_t>("proxy_key", 84, {.is_hidden = true}),
  describe<std::uint64_t>("category_bits", 88),
  describe<std::uint64_t>("mask_bits", 96),
  describe<std::int32_t>("group_index", 104),
  describe<std::uint32_t>("color", 108, {.is_label = true}),
  describe<std::uint64_t>("user_data", 112, {.is_label = true}),
  describe<std::uint16_t>("generation", 120),
  describe<bool>("enable_sensor_events", 122),
  describe<bool>("enable_contact_events", 123),
  describe<bool>("enable_hit_events", 124),
  describe<bool>("enable_pre_solve_events", 125),
  describe<bool>("has_enlarged_bounds", 126, {.is_hidden = true}),
  describe<box2d3::ShapeKind>("type", 127),
  describe<box2d3::Circle>("circle", 128),
  describe<box2d3::Capsule>("capsule", 140),
  describe<box2d3::Segment>("segment", 160),
  describe<box2d3::Polygon>("polygon", 176),
  describe<box2d3::ChainSegment>("chain_segment", 320),
};

static_assert(sizeof(box2d3::Chain) == 16);
template <>
inline constexpr Field fields_of<box2d3::Chain>[] = {
  describe<std::int32_t>("slot", 0),
  describe<std::int32_t>("body", 4),
  describe<std::int32_t>("next", 8),
  describe<std::uint16_t>("generation", 12),
};

static_assert(sizeof(box2d3::Joint) == 72);
template <>
inline constexpr Field fields_of<box2d3::Joint>[] = {
  describe<std::uint64_t>("user_data", 0, {.is_label = true}),
  describe<box2d3::Home>("home", 8, {.is_hidden = true}),
  describe<box2d3::Edge>("edge_a", 20, {.is_hidden = true}),
  describe<box2d3::Edge>("edge_b", 32, {.is_hidden = true}),
  describe<std::int32_t>("slot", 44, {.is_hidden = true}),
  describe<box2d3::Membership>("member", 48, {.is_hidden = true}),
  describe<float>("draw_size", 60, {.is_label = true}),
  describe<box2d3::JointKind>("type", 64, {.is_hidden = true}),
  describe<std::uint16_t>("generation", 66),
  describe<bool>("is_marked", 68, {.is_hidden = true}),
  describe<bool>("collide_connected", 69),
};

static_assert(sizeof(box2d3::Softness) == 12);
template <>
inline constexpr Field fields_of<box2d3::Softness>[] = {
  describe<float>("bias_rate", 0),
  describe<float>("mass_scale", 4),
  describe<float>("impulse_scale", 8),
};

static_assert(sizeof(box2d3::Matrix) == 16);
template <>
inline constexpr Field fields_of<box2d3::Matrix>[] = {
  describe<Vec2>("column_x", 0),
  describe<Vec2>("column_y", 8),
};

static_assert(sizeof(box2d3::Arms) == 24);
template <>
inline constexpr Field fields_of<box2d3::Arms>[] = {
  describe<std::int32_t>("state_a", 0),
  describe<std::int32_t>("state_b", 4),
  describe<Vec2>("anchor_a", 8),
  describe<Vec2>("anchor_b", 16),
};

static_assert(sizeof(box2d3::DistanceJoint) == 96);
template <>
inline constexpr Field fields_of<box2d3::DistanceJoint>[] = {
  describe<float>("length", 0),
  describe<float>("hertz", 4),
  describe<float>("damping_ratio", 8),
  describe<float>("min_length", 12),
  describe<float>("max_length", 16),
  describe<float>("max_motor_force", 20),
  describe<float>("motor_speed", 24),
  describe<float>("impulse", 28, {.is_hidden = true}),
  describe<float>("lower_impulse", 32, {.is_hidden = true}),
  describe<float>("upper_impulse", 36, {.is_hidden = true}),
  describe<float>("motor_impulse", 40, {.is_hidden = true}),
  describe<box2d3::Arms>("arms", 44, {.is_hidden = true}),
  describe<Vec2>("delta_center", 68, {.is_hidden = true}),
  describe<box2d3::Softness>("softness", 76, {.is_hidden = true}),
  describe<float>("axial_mass", 88, {.is_hidden = true}),
  describe<bool>("enable_spring", 92),
  describe<bool>("enable_limit", 93),
  describe<bool>("enable_motor", 94),
};

static_assert(sizeof(box2d3::MotorJoint) == 92);
template <>
inline constexpr Field fields_of<box2d3::MotorJoint>[] = {
  describe<Vec2>("linear_offset", 0),
  describe<float>("angular_offset", 8),
  describe<Vec2>("linear_impulse", 12, {.is_hidden = true}),
  describe<float>("angular_impulse", 20, {.is_hidden = true}),
  describe<float>("max_force", 24),
  describe<float>("max_torque", 28),
  describe<float>("correction_factor", 32),
  describe<box2d3::Arms>("arms", 36, {.is_hidden = true}),
  describe<Vec2>("delta_center", 60, {.is_hidden = true}),
  describe<float>("delta_angle", 68, {.is_hidden = true}),
  describe<box2d3::Matrix>("linear_mass", 72, {.is_hidden = true}),
  describe<float>("angular_mass", 88, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::MouseJoint) == 92);
template <>
inline constexpr Field fields_of<box2d3::MouseJoint>[] = {
  describe<Vec2>("target", 0),
  describe<float>("hertz", 8),
  describe<float>("damping_ratio", 12),
  describe<float>("max_force", 16),
  describe<Vec2>("linear_impulse", 20, {.is_hidden = true}),
  describe<float>("angular_impulse", 28, {.is_hidden = true}),
  describe<box2d3::Softness>("linear_softness", 32, {.is_hidden = true}),
  describe<box2d3::Softness>("angular_softness", 44, {.is_hidden = true}),
  describe<std::int32_t>("state_b", 56, {.is_hidden = true}),
  describe<Vec2>("anchor_b", 60, {.is_hidden = true}),
  describe<Vec2>("delta_center", 68, {.is_hidden = true}),
  describe<box2d3::Matrix>("linear_mass", 76, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::PrismaticJoint) == 128);
template <>
inline constexpr Field fields_of<box2d3::PrismaticJoint>[] = {
  describe<Vec2>("local_axis", 0),
  describe<Vec2>("impulse", 8, {.is_hidden = true}),
  describe<float>("spring_impulse", 16, {.is_hidden = true}),
  describe<float>("motor_impulse", 20, {.is_hidden = true}),
  describe<float>("lower_impulse", 24, {.is_hidden = true}),
  describe<float>("upper_impulse", 28, {.is_hidden = true}),
  describe<float>("hertz", 32),
  describe<float>("damping_ratio", 36),
  describe<float>("target_translation", 40),
  describe<float>("max_motor_force", 44),
  describe<float>("motor_speed", 48),
  describe<float>("reference_angle", 52),
  describe<float>("lower_translation", 56),
  describe<float>("upper_translation", 60),
  describe<box2d3::Arms>("arms", 64, {.is_hidden = true}),
  describe<Vec2>("axis", 88, {.is_hidden = true}),
  describe<Vec2>("delta_center", 96, {.is_hidden = true}),
  describe<float>("delta_angle", 104, {.is_hidden = true}),
  describe<float>("axial_mass", 108, {.is_hidden = true}),
  describe<box2d3::Softness>("softness", 112, {.is_hidden = true}),
  describe<bool>("enable_spring", 124),
  describe<bool>("enable_limit", 125),
  describe<bool>("enable_motor", 126),
};

static_assert(sizeof(box2d3::RevoluteJoint) == 112);
template <>
inline constexpr Field fields_of<box2d3::RevoluteJoint>[] = {
  describe<Vec2>("linear_impulse", 0, {.is_hidden = true}),
  describe<float>("spring_impulse", 8, {.is_hidden = true}),
  describe<float>("motor_impulse", 12, {.is_hidden = true}),
  describe<float>("lower_impulse", 16, {.is_hidden = true}),
  describe<float>("upper_impulse", 20, {.is_hidden = true}),
  describe<float>("hertz", 24),
  describe<float>("damping_ratio", 28),
  describe<float>("target_angle", 32),
  describe<float>("max_motor_torque", 36),
  describe<float>("motor_speed", 40),
  describe<float>("reference_angle", 44),
  describe<float>("lower_angle", 48),
  describe<float>("upper_angle", 52),
  describe<box2d3::Arms>("arms", 56, {.is_hidden = true}),
  describe<Vec2>("delta_center", 80, {.is_hidden = true}),
  describe<float>("delta_angle", 88, {.is_hidden = true}),
  describe<float>("axial_mass", 92, {.is_hidden = true}),
  describe<box2d3::Softness>("softness", 96, {.is_hidden = true}),
  describe<bool>("enable_spring", 108),
  describe<bool>("enable_motor", 109),
  describe<bool>("enable_limit", 110),
};

static_assert(sizeof(box2d3::WeldJoint) == 96);
template <>
inline constexpr Field fields_of<box2d3::WeldJoint>[] = {
  describe<float>("reference_angle", 0),
  describe<float>("linear_hertz", 4),
  describe<float>("linear_damping_ratio", 8),
  describe<float>("angular_hertz", 12),
  describe<float>("angular_damping_ratio", 16),
  describe<box2d3::Softness>("linear_softness", 20, {.is_hidden = true}),
  describe<box2d3::Softness>("angular_softness", 32, {.is_hidden = true}),
  describe<Vec2>("linear_impulse", 44, {.is_hidden = true}),
  describe<float>("angular_impulse", 52, {.is_hidden = true}),
  describe<box2d3::Arms>("arms", 56, {.is_hidden = true}),
  describe<Vec2>("delta_center", 80, {.is_hidden = true}),
  describe<float>("delta_angle", 88, {.is_hidden = true}),
  describe<float>("axial_mass", 92, {.is_hidden = true}),
};

static_assert(sizeof(box2d3::WheelJoint) == 120);
template <>
inline constexpr Field fields_of<box2d3::WheelJoint>[] = {
  describe<Vec2>("local_axis", 0),
  describe<float>("perpendicular_impulse", 8, {.is_hidden = true}),
  describe<float>("motor_impulse", 12, {.is_hidden = true}),
  describe<float>("spring_impulse", 16, {.is_hidden = true}),
  describe<float>("lower_impulse", 20, {.is_hidden = true}),
  describe<float>("upper_impulse", 24, {.is_hidden = true}),
  describe<float>("max_motor_torque", 28),
  describe<float>("motor_speed", 32),
  describe<float>("lower_translation", 36),
  describe<float>("upper_translation", 40),
  describe<float>("hertz", 44),
  describe<float>("damping_ratio", 48),
  describe<box2d3::Arms>("arms", 52, {.is_hidden = true}),
  describe<Vec2>("axis", 76, {.is_hidden = true}),
  describe<Vec2>("delta_center", 84, {.is_hidden = true}),
  describe<float>("perpendicular_mass", 92, {.is_hidden = true}),
  describe<float>("motor_mass", 96, {.is_hidden = true}),
  describe<float>("axial_mass", 100, {.is_hidden = true}),
  describe<box2d3::Softness>("softness", 104, {.is_hidden = true}),
  describe<bool>("enable_spring", 116),
  describe<bool>("enable_motor", 117),
  describe<bool>("enable_limit", 118),
};

static_assert(sizeof(box2d3::JointSim) == 804);
template <>
inline constexpr Field fields_of<box2d3::JointSim>[] = {
  describe<std::int32_t>("joint", 0, {.is_hidden = true}),
  describe<std::int32_t>("body_slot_a", 4),
  describe<std::int32_t>("body_slot_b", 8),
  describe<box2d3::JointKind>("type", 12),
  describe<Vec2>("local_anchor_a", 16),
  describe<Vec2>("local_anchor_b", 24),
  describe<float>("inverse_mass_a", 32, {.is_hidden = true}),
  describe<float>("inverse_mass_b", 36, {.is_hidden = true}),
  describe<float>("inverse_inertia_a", 40, {.is_hidden = true}),
  describe<float>("inverse_inertia_b", 44, {.is_hidden = true}),
  describe<float>("constraint_hertz", 48),
  describe<float>("constraint_damping_ratio", 52),
  describe<box2d3::Softness>("constraint_softness", 56, {.is_hidden = true}),
  describe<box2d3::DistanceJoint>("distance", 68),
  describe<box2d3::MotorJoint>("motor", 164),
  describe<box2d3::MouseJoint>("mouse", 256),
  describe<box2d3::PrismaticJoint>("prismatic", 348),
  describe<box2d3::RevoluteJoint>("revolute", 476),
  describe<box2d3::WeldJoint>("weld", 588),
  describe<box2d3::WheelJoint>("wheel", 684),
};

static_assert(sizeof(box2d3::Contact) == 68);
template <>
inline constexpr Field fields_of<box2d3::Contact>[] = {
  describe<box2d3::Home>("home", 0),
  describe<box2d3::Edge>("edge_a", 12),
  describe<box2d3::Edge>("edge_b", 24),
  describe<std::int32_t>("shape_a", 36),
  describe<std::int32_t>("shape_b", 40),
  describe<box2d3::Membership>("member", 44),
  describe<std::int32_t>("slot", 56),
  describe<std::uint32_t>("flags", 60),
  describe<bool>("is_marked", 64),
};

static_assert(sizeof(box2d3::ManifoldPoint) == 48);
template <>
inline constexpr Field fields_of<box2d3::ManifoldPoint>[] = {
  describe<Vec2>("point", 0),
  describe<Vec2>("anchor_a", 8),
  describe<Vec2>("anchor_b", 16),
  describe<float>("separation", 24),
  describe<float>("normal_impulse", 28),
  describe<float>("tangent_impulse", 32),
  describe<float>("total_normal_impulse", 36),
  describe<float>("normal_velocity", 40),
  describe<std::uint16_t>("feature", 44),
  describe<bool>("persisted", 46),
};

static_assert(sizeof(box2d3::Manifold) == 112);
template <>
inline constexpr Field fields_of<box2d3::Manifold>[] = {
  describe<Vec2>("normal", 0),
  describe<float>("rolling_impulse", 8),
  describe<box2d3::ManifoldPoint>("point1", 12),
  describe<box2d3::ManifoldPoint>("point2", 60),
  describe<std::int32_t>("point_count", 108),
};

static_assert(sizeof(box2d3::Simplex) == 8);
template <>
inline constexpr Field fields_of<box2d3::Simplex>[] = {
  describe<std::uint16_t>("count", 0),
  describe<std::uint8_t>("a1", 2),
  describe<std::uint8_t>("a2", 3),
  describe<std::uint8_t>("a3", 4),
  describe<std::uint8_t>("b1", 5),
  describe<std::uint8_t>("b2", 6),
  describe<std::uint8_t>("b3", 7),
};

static_assert(sizeof(box2d3::ContactSim) == 176);
template <>
inline constexpr Field fields_of<box2d3::ContactSim>[] = {
  describe<std::int32_t>("contact", 0),
  describe<std::int32_t>("state_a", 4),
  describe<std::int32_t>("state_b", 8),
  describe<std::int32_t>("shape_a", 12),
  describe<std::int32_t>("shape_b", 16),
  describe<float>("inverse_mass_a", 20),
  describe<float>("inverse_inertia_a", 24),
  describe<float>("inverse_mass_b", 28),
  describe<float>("inverse_inertia_b", 32),
  describe<box2d3::Manifold>("manifold", 36),
  describe<float>("friction", 148),
  describe<float>("restitution", 152),
  describe<float>("rolling_resistance", 156),
  describe<float>("tangent_speed", 160),
  describe<std::uint32_t>("flags", 164),
  describe<box2d3::Simplex>("simplex", 168),
};

static_assert(sizeof(box2d3::List) == 12);
template <>
inline constexpr Field fields_of<box2d3::List>[] = {
  describe<std::int32_t>("first", 0),
  describe<std::int32_t>("last", 4),
  describe<std::int32_t>("count", 8),
};

static_assert(sizeof(box2d3::Island) == 56);
template <>
inline constexpr Field fields_of<box2d3::Island>[] = {
  describe<std::int32_t>("set", 0),
  describe<std::int32_t>("index", 4),
  describe<std::int32_t>("slot", 8),
  describe<box2d3::List>("bodies", 12),
  describe<box2d3::List>("contacts", 24),
  describe<box2d3::List>("joints", 36),
  describe<std::int32_t>("parent", 48),
  describe<std::int32_t>("removed_constraints", 52),
};

static_assert(sizeof(box2d3::BitBlock) == 8);
template <>
inline constexpr Field fields_of<box2d3::BitBlock>[] = {
  describe<std::uint64_t>("bits", 0),
};

static_assert(sizeof(box2d3::Tree) == 16);
template <>
inline constexpr Field fields_of<box2d3::Tree>[] = {
  describe<std::int32_t>("root", 0),
  describe<std::int32_t>("node_count", 4),
  describe<std::int32_t>("first_free", 8),
  describe<std::int32_t>("leaf_count", 12),
};

static_assert(sizeof(box2d3::Node) == 40);
template <>
inline constexpr Field fields_of<box2d3::Node>[] = {
  describe<Bounds>("bounds", 0),
  describe<std::uint64_t>("category_bits", 16),
  describe<std::int32_t>("child1", 24),
  describe<std::int32_t>("child2", 28),
  describe<std::int32_t>("parent", 32),
  describe<std::uint16_t>("height", 36),
  describe<std::uint16_t>("flags", 38),
};

static_assert(sizeof(box2d3::Overlap) == 8);
template <>
inline constexpr Field fields_of<box2d3::Overlap>[] = {
  describe<std::int32_t>("shape", 0),
  describe<std::uint16_t>("generation", 4),
};

static_assert(sizeof(box2d3::Handle) == 8);
template <>
inline constexpr Field fields_of<box2d3::Handle>[] = {
  describe<std::int32_t>("index1", 0),
  describe<std::uint16_t>("generation", 4),
};

static_assert(sizeof(box2d3::MoveEvent) == 40);
template <>
inline constexpr Field fields_of<box2d3::MoveEvent>[] = {
  describe<Vec2>("position", 0),
  describe<Rotation>("rotation", 8),
  describe<box2d3::Handle>("body", 16),
  describe<std::uint64_t>("user_data", 24, {.is_label = true}),
  describe<bool>("fell_asleep", 32),
};

static_assert(sizeof(box2d3::PairEvent) == 16);
template <>
inline constexpr Field fields_of<box2d3::PairEvent>[] = {
  describe<box2d3::Handle>("a", 0),
  describe<box2d3::Handle>("b", 8),
};

static_assert(sizeof(box2d3::BeginEvent) == 128);
template <>
inline constexpr Field fields_of<box2d3::BeginEvent>[] = {
  describe<box2d3::PairEvent>("shapes", 0),
  describe<box2d3::Manifold>("manifold", 16),
};

static_assert(sizeof(box2d3::HitEvent) == 36);
template <>
inline constexpr Field fields_of<box2d3::HitEvent>[] = {
  describe<box2d3::PairEvent>("shapes", 0),
  describe<Vec2>("point", 16),
  describe<Vec2>("normal", 24),
  describe<float>("approach_speed", 32),
};

static_assert(sizeof(box2d3::Share) == 12);
template <>
inline constexpr Field fields_of<box2d3::Share>[] = {
  describe<std::uint32_t>("kind", 0),
  describe<std::uint32_t>("owner", 4),
  describe<std::uint32_t>("count", 8),
};

static_assert(sizeof(box2d3::SeenBody) == 256);
template <>
inline constexpr Field fields_of<box2d3::SeenBody>[] = {
  describe<box2d3::Body>("body", 0),
  describe<box2d3::BodySim>("sim", 120),
  describe<box2d3::BodyState>("state", 220),
  describe<bool>("exists", 252),
  describe<bool>("awake", 253),
  describe<bool>("enabled", 254),
};

static_assert(sizeof(box2d3::SeenShape) == 368);
template <>
inline constexpr Field fields_of<box2d3::SeenShape>[] = {
  describe<box2d3::Shape>("shape", 0),
  describe<bool>("exists", 360),
  describe<bool>("sensor", 361),
};

static_assert(sizeof(box2d3::SeenJoint) == 880);
template <>
inline constexpr Field fields_of<box2d3::SeenJoint>[] = {
  describe<box2d3::Joint>("joint", 0),
  describe<box2d3::JointSim>("sim", 72),
  describe<bool>("exists", 876),
};

namespace box2d3 {

template <class Visit>
void for_each_member(const Rows&, Visit&& visit) {
  visit(Member{"world", 4}, &Rows::world);
  visit(Member{"free_slots", 6}, &Rows::free_slots);
  visit(Member{"bodies", 8}, &Rows::bodies);
  visit(Member{"shapes", 10}, &Rows::shapes);
  visit(Member{"joints", 12}, &Rows::joints);
  visit(Member{"contacts", 14}, &Rows::contacts);
  visit(Member{"islands", 16}, &Rows::islands);
  visit(Member{"chains", 18}, &Rows::chains);
  visit(Member{"sensors", 20}, &Rows::sensors);
  visit(Member{"sets", 22}, &Rows::sets);
  visit(Member{"trees", 24}, &Rows::trees);
  visit(Member{"chain_shapes", 26}, &Rows::chain_shapes);
  visit(Member{"chain_materials", 28}, &Rows::chain_materials);
  visit(Member{"overlaps", 30}, &Rows::overlaps);
  visit(Member{"body_sims", 32}, &Rows::body_sims);
  visit(Member{"joint_sims", 34}, &Rows::joint_sims);
  visit(Member{"contact_sims", 36}, &Rows::contact_sims);
  visit(Member{"island_sims", 38}, &Rows::island_sims);
  visit(Member{"body_states", 40}, &Rows::body_states);
  visit(Member{"color_bodies", 42}, &Rows::color_bodies);
  visit(Member{"color_joint_sims", 44}, &Rows::color_joint_sims);
  visit(Member{"color_contact_sims", 46}, &Rows::color_contact_sims);
  visit(Member{"nodes", 48}, &Rows::nodes);
  visit(Member{"moves", 50}, &Rows::moves);
  visit(Member{"move_events", 52}, &Rows::move_events);
  visit(Member{"sensor_begin_events", 54}, &Rows::sensor_begin_events);
  visit(Member{"contact_begin_events", 56}, &Rows::contact_begin_events);
  visit(Member{"hit_events", 58}, &Rows::hit_events);
  visit(Member{"sensor_end_events", 60}, &Rows::sensor_end_events);
  visit(Member{"contact_end_events", 62}, &Rows::contact_end_events);
}

template <class Visit>
void for_each_member(const State&, Visit&& visit) {
  visit(Member{"revision", 4}, &State::revision);
  visit(Member{"rows", 6}, &State::rows);
  visit(Member{"shares", 8}, &State::shares);
}

template <class Visit>
void for_each_member(const Seen&, Visit&& visit) {
  visit(Member{"world", 4}, &Seen::world);
  visit(Member{"bodies", 6}, &Seen::bodies);
  visit(Member{"shapes", 8}, &Seen::shapes);
  visit(Member{"joints", 10}, &Seen::joints);
}

}  // namespace box2d3

}  // namespace rwd
