#include "box2d2/scene/shape_math.h"

#include <algorithm>
#include <utility>

// Box2D aborts on the outcome of rounded arithmetic, so no geometric tolerance can predict it.
// These functions round as it does, operation for operation.

namespace rwd::shape_math {
namespace {

std::vector<b2Vec2> distinct_points(std::span<const Vec2> points) {
  constexpr float merge_distance = 0.5F * b2_linearSlop;
  std::vector<b2Vec2> kept;
  for (const Vec2 candidate : points) {
    const auto is_near = [&](b2Vec2 other) {
      return b2DistanceSquared(to_b2(candidate), other) < merge_distance * merge_distance;
    };
    if (std::ranges::none_of(kept, is_near)) kept.push_back(to_b2(candidate));
  }
  return kept;
}

/// The most clockwise point as seen from `from`; of several in line, the farthest.
std::size_t next_corner(std::span<const b2Vec2> points, std::size_t from) {
  std::size_t best = from == 0 ? 1 : 0;
  for (std::size_t other = best + 1; other < points.size(); ++other) {
    const b2Vec2 to_best = points[best] - points[from];
    const b2Vec2 to_other = points[other] - points[from];
    const float turn = b2Cross(to_best, to_other);
    if (turn < 0 || (turn == 0 && to_other.LengthSquared() > to_best.LengthSquared())) best = other;
  }
  return best;
}

/// 2.4.1's way, which wraps a string around the points.
std::optional<std::vector<b2Vec2>> wrapped_hull(std::span<const Vec2> points) {
  const std::vector<b2Vec2> distinct = distinct_points(points);
  if (distinct.size() < 3) return std::nullopt;
  const auto rightmost =
      std::ranges::max_element(distinct, {}, [](b2Vec2 p) { return std::pair(p.x, -p.y); });
  const auto first = static_cast<std::size_t>(rightmost - distinct.begin());
  std::vector<b2Vec2> corners;
  for (std::size_t at = first; corners.size() < b2_maxPolygonVertices;) {
    corners.push_back(distinct[at]);
    at = next_corner(distinct, at);
    if (at == first) return has_area(corners) ? std::optional(corners) : std::nullopt;
  }
  return std::nullopt;  // With points nearly in line, the hull may never close.
}

}  // namespace

bool has_area(std::span<const b2Vec2> corners) {
  float area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    area += 0.5F * b2Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return area > b2_epsilon;
}

std::optional<std::vector<b2Vec2>> hull(std::span<const Vec2> points) {
  std::optional<std::vector<b2Vec2>> corners = wrapped_hull(points);
  if (!has_hulls || !corners) return corners;
  // 2.4.2 drops more points. Given some area it does not abort, but leaves the polygon empty.
  std::vector<b2Vec2> given(points.size());
  std::ranges::transform(points, given.begin(), to_b2);
  b2PolygonShape polygon;
  polygon.Set(given.data(), static_cast<int32>(given.size()));
  if (polygon.m_count == 0) return std::nullopt;
  return std::vector(polygon.m_vertices, polygon.m_vertices + polygon.m_count);
}

b2PolygonShape box(const FixtureDef& def) {
  b2PolygonShape shape;
  if (def.center.x == 0 && def.center.y == 0 && def.angle == 0) {
    shape.SetAsBox(def.half_extents.x, def.half_extents.y);
  } else {
    shape.SetAsBox(def.half_extents.x, def.half_extents.y, to_b2(def.center), def.angle);
  }
  return shape;
}

}  // namespace rwd::shape_math
