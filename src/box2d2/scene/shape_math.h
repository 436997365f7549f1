#pragma once

// Circles, boxes and polygons, the shapes that have mass, as Box2D sees them.

#include <optional>
#include <span>
#include <vector>

#include "box2d2/live/convert.h"

namespace rwd::shape_math {

[[nodiscard]] inline bool has_mass(const FixtureDef& def) {
  return def.density > 0 && (def.shape == ShapeKind::Circle || def.shape == ShapeKind::Box ||
                             def.shape == ShapeKind::Polygon);
}

/// Whether Box2D finds enough area inside these corners, which run anticlockwise.
[[nodiscard]] bool has_area(std::span<const b2Vec2> corners);

/// The corners that b2PolygonShape::Set makes of these points, or nothing where it would fail. They
/// must be within the limit on vertices.
[[nodiscard]] std::optional<std::vector<b2Vec2>> hull(std::span<const Vec2> points);

[[nodiscard]] b2PolygonShape box(const FixtureDef& def);

/// Calls `use` with the shape of a circle, box or polygon that has no flaw.
template <class Use>
void with_shape(const SceneFixture& fixture, Use use) {
  if (fixture.def.shape == ShapeKind::Circle) {
    b2CircleShape circle;
    circle.m_radius = fixture.def.radius;
    circle.m_p = to_b2(fixture.def.center);
    use(circle);
  } else if (fixture.def.shape == ShapeKind::Box) {
    use(box(fixture.def));
  } else {
    std::vector<b2Vec2> points;
    points.reserve(fixture.vertices.size());
    for (const Vec2 vertex : fixture.vertices) points.push_back(to_b2(vertex));
    b2PolygonShape polygon;
    polygon.Set(points.data(), static_cast<int32>(points.size()));
    use(polygon);
  }
}

}  // namespace rwd::shape_math
