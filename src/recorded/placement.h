#pragma once

#include <vector>

#include "schema/basic.h"

namespace rwd {

/// Where a body is, for the lines that stand for its joints.
struct Placement {
  Vec2 position;
  Rotation rotation;
  bool is_static = false;

  [[nodiscard]] Vec2 in_world(Vec2 local) const {
    const auto [cos, sin] = rotation;
    return {cos * local.x - sin * local.y + position.x, sin * local.x + cos * local.y + position.y};
  }
};

/// It has no part to a static body's origin, which may be far from the joint.
[[nodiscard]] inline std::vector<Vec2> line_through_anchors(const Placement& a, Vec2 anchor_a,
                                                            Vec2 anchor_b, const Placement& b) {
  std::vector line{anchor_a, anchor_b};
  if (!a.is_static) line.insert(line.begin(), a.position);
  if (!b.is_static) line.push_back(b.position);
  return line;
}

}  // namespace rwd
