#pragma once

// What a program works out with Box2D's help while it describes a world. The results have the bits
// that Box2D gives. Bodies must have no flaw (scene_check.h).

#include <optional>
#include <span>
#include <vector>

#include "schema/scene.h"

namespace rwd {

[[nodiscard]] Vec2 local_point(const BodyDef& body, Vec2 in_world);
[[nodiscard]] Vec2 local_vector(const BodyDef& body, Vec2 in_world);
[[nodiscard]] Vec2 world_point(const BodyDef& body, Vec2 in_body);
[[nodiscard]] float distance_between(Vec2 from, Vec2 to);

/// b2_linearSlop: what Box2D treats as no distance at all.
[[nodiscard]] float linear_slop();

/// The polygon that Box2D makes of these points, if it can make one.
[[nodiscard]] std::optional<std::vector<Vec2>> convex_hull(std::span<const Vec2> points);

struct BodyMass {
  float mass = 0;
  Vec2 center{};
  float inertia = 0;  ///< About the body's origin.
};

[[nodiscard]] BodyMass mass_of(const SceneBody& body);

/// Sets the joint's stiffness and damping for a spring between its bodies: an angular one for a
/// weld, otherwise a linear one.
void tune_spring(JointDef& joint, const BodyMass& a, const BodyMass& b, float frequency_hz,
                 float damping_ratio);

}  // namespace rwd
