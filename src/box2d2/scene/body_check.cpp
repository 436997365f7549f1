#include <algorithm>
#include <array>

#include "base/limits.h"
#include "box2d2/scene/field_check.h"
#include "box2d2/scene/shape_math.h"

namespace rwd {
namespace {

constexpr float smallest_density = 1e-9F;

bool lies_deep_inside(std::span<const b2Vec2> corners, b2Vec2 vertex) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
    if (b2Cross(side, vertex - corners[i]) <= b2_linearSlop * side.Length()) return false;
  }
  return true;
}

std::optional<Flaw> find_polygon_flaw(std::span<const Vec2> vertices) {
  if (vertices.size() > b2_maxPolygonVertices) {
    return flaw_in("vertices",
                   "polygon has {} vertices; Box2D allows {}. Split it into two fixtures.",
                   vertices.size(), b2_maxPolygonVertices);
  }
  if (vertices.size() < 3) {
    return flaw_in("vertices", "polygon has {} vertices. Give at least 3, or use an edge.",
                   vertices.size());
  }
  const auto corners = shape_math::hull(vertices);
  if (!corners) {
    return flaw_in("vertices",
                   "polygon's vertices are in line or too close together for Box2D. Widen it, "
                   "drop the vertices that are not corners, or use an edge.");
  }
  for (const Vec2 vertex : vertices) {
    if (!lies_deep_inside(*corners, to_b2(vertex))) continue;
    return flaw_in("vertices",
                   "polygon is concave at [{}, {}], and Box2D would fill the dent. Split it into "
                   "convex fixtures.",
                   vertex.x, vertex.y);
  }
  return std::nullopt;
}

std::optional<Flaw> find_line_flaw(ShapeKind shape, std::span<const Vec2> vertices) {
  const std::size_t least = shape == ShapeKind::Loop ? 3 : 2;
  if (vertices.size() < least || (shape == ShapeKind::Edge && vertices.size() > least)) {
    return flaw_in("vertices", "{} has {} vertices. Give {} {}.", label(shape), vertices.size(),
                   shape == ShapeKind::Edge ? "exactly" : "at least", least);
  }
  const std::size_t segments = vertices.size() - (shape == ShapeKind::Loop ? 0 : 1);
  for (std::size_t i = 0; i < segments; ++i) {
    const Vec2 from = vertices[i];
    const Vec2 to = vertices[(i + 1) % vertices.size()];
    if (b2DistanceSquared(to_b2(from), to_b2(to)) > b2_linearSlop * b2_linearSlop) continue;
    return flaw_in(
        "vertices",
        "{}'s vertices [{}, {}] and [{}, {}] are too close. Keep them more than {} apart.",
        label(shape), from.x, from.y, to.x, to.y, b2_linearSlop);
  }
  return std::nullopt;
}

std::optional<Flaw> find_shape_flaw(const SceneFixture& fixture) {
  const FixtureDef& def = fixture.def;
  if (def.shape == ShapeKind::Circle) {
    if (def.radius > 0) return std::nullopt;
    return flaw_in("radius", "circle's radius is {}. Make it positive.", def.radius);
  }
  if (def.shape == ShapeKind::Box) {
    const auto [x, y] = def.half_extents;
    const b2PolygonShape box = shape_math::box(def);
    if (std::min(x, y) > 1e-4F && shape_math::has_area({std::data(box.m_vertices), 4})) {
      return std::nullopt;
    }
    return flaw_in("half_extents",
                   "box with half extents [{}, {}] is too small for Box2D. Make both positive, "
                   "about 0.005 or more, and keep it near its body's position.",
                   x, y);
  }
  if (def.shape == ShapeKind::Polygon) return find_polygon_flaw(fixture.vertices);
  return find_line_flaw(def.shape, fixture.vertices);
}

/// Box2D divides by a mass and by an inertia.
bool is_invertible(float value) { return value >= 1 / largest_product && value <= largest_product; }

/// Whether an inertia about the body's origin is still positive when moved to its centre of mass.
/// An inertia of 0 is allowed.
bool can_turn(const BodyDef& body, const b2MassData& data) {
  if (body.fixed_rotation || data.I == 0) return true;
  return is_invertible(data.I - data.mass * b2Dot(data.center, data.center));
}

/// Adds the parts newest first, as Box2D does, since its assertion depends on the rounding.
b2MassData combined(std::span<const b2MassData> parts) {
  b2MassData sum{0, {0, 0}, 0};
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    sum.mass += part->mass;
    sum.center += part->mass * part->center;
    sum.I += part->I;
  }
  if (sum.mass > 0) sum.center *= 1 / sum.mass;
  return sum;
}

std::optional<Flaw> find_weight_flaw(const BodyDef& body, const b2MassData& data) {
  if (!is_invertible(data.mass) || !(data.I <= largest_product)) {
    return flaw_in("density",
                   "a mass of {} is beyond Box2D's arithmetic at this size. Bring the size and the "
                   "density nearer to 1.",
                   data.mass);
  }
  if (can_turn(body, data)) return std::nullopt;
  return flaw_in("center",
                 "the shape is so small and so far from its body's position that its inertia "
                 "rounds to zero. Move the body to the shape, and give the shape relative to it.");
}

/// Box2D asserts on the inertia after each CreateFixture, not only after the last.
std::optional<Flaw> find_fixtures_flaw(const SceneBody& body) {
  std::vector<b2MassData> parts;
  for (std::size_t index = 0; index < body.fixtures.size(); ++index) {
    const SceneFixture& fixture = body.fixtures[index];
    std::optional<Flaw> flaw = find_flaw(fixture);
    if (!flaw && body.def.type == BodyType::Dynamic && shape_math::has_mass(fixture.def)) {
      shape_math::with_shape(fixture, [&](const b2Shape& shape) {
        shape.ComputeMass(&parts.emplace_back(), fixture.def.density);
      });
      flaw = find_weight_flaw(body.def, combined(parts));
    }
    if (flaw) {
      flaw->fixture = index;
      return flaw;
    }
  }
  return std::nullopt;
}

std::optional<Flaw> find_mass_flaw(const BodyDef& def) {
  if (!is_invertible(def.mass)) {
    return flaw_in("mass", "mass is {}. Give a positive mass, or make the body static.", def.mass);
  }
  const b2Vec2 center = to_b2(def.center);
  if (can_turn(def, {def.mass, center, def.inertia})) return std::nullopt;
  return flaw_in("inertia",
                 "inertia is {}, but it is about the body's position and so must exceed "
                 "mass * |center|^2 = {}. Raise it, or use 0 for a body that does not turn.",
                 def.inertia, def.mass * b2Dot(center, center));
}

std::optional<Flaw> find_own_flaw(const SceneBody& body) {
  if (auto flaw = find_field_flaw(body.def)) return flaw;
  const bool dynamic = body.def.type == BodyType::Dynamic;
  if (dynamic && body.fixtures.size() > limits::dynamic_body_fixtures) {
    return Flaw{.message = fmt::format("it has {} fixtures; the limit for a dynamic body is {}. "
                                       "Simplify it, or make it static.",
                                       body.fixtures.size(), limits::dynamic_body_fixtures),
                .reason = Reason::Limit};
  }
  if (auto flaw = find_fixtures_flaw(body)) return flaw;
  return dynamic && body.def.has_mass ? find_mass_flaw(body.def) : std::nullopt;
}

}  // namespace

std::optional<Flaw> find_flaw(const SceneFixture& fixture) {
  if (auto flaw = find_field_flaw(fixture.def)) return flaw;
  if (fixture.def.density > 0 && fixture.def.density < smallest_density) {
    return flaw_in("density", "density is {}, too small to divide by. Use 0, or at least {}.",
                   fixture.def.density, smallest_density);
  }
  static constexpr std::array<Field, 1> vertex_field{describe<Vec2>("vertices")};
  for (const Vec2& vertex : fixture.vertices) {
    if (auto flaw = find_field_flaw(vertex_field, &vertex)) return flaw;
  }
  return find_shape_flaw(fixture);
}

std::optional<Flaw> find_body_flaw(const Scene& scene, std::size_t id) {
  std::optional<Flaw> flaw = find_own_flaw(scene.bodies[id]);
  if (!flaw) return std::nullopt;
  flaw->body = id;
  return said_of("body", scene.bodies[id].name, id, *flaw);
}

}  // namespace rwd
