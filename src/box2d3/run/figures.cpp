#include "box2d3/run/figures.h"

#include "recorded/placement.h"

namespace rwd::box2d3 {
namespace {

using Outline = Figures::Outline;

void add_shape(const SeenShape& seen, Figures& figures) {
  const Shape& shape = seen.shape;
  const auto add = [&](Outline outline, std::span<const Vec2> points, float radius) {
    figures.points.insert(figures.points.end(), points.begin(), points.end());
    figures.shapes.push_back({id_of(shape.body_slot), shape.density, shape.friction,
                              shape.restitution, radius, static_cast<std::uint32_t>(points.size()),
                              outline, seen.sensor});
  };
  switch (shape.type) {
    case ShapeKind::Circle:
      return add(Outline::Circle, std::array{shape.circle.center}, shape.circle.radius);
    case ShapeKind::Capsule:
      return add(Outline::Capsule, std::array{shape.capsule.center1, shape.capsule.center2},
                 shape.capsule.radius);
    case ShapeKind::Segment:
      return add(Outline::Edge, std::array{shape.segment.point1, shape.segment.point2}, 0);
    case ShapeKind::Polygon: {
      const std::array vertices = array_of(shape.polygon.vertices);
      return add(Outline::Polygon, std::span(vertices).first(shape.polygon.count),
                 shape.polygon.radius);
    }
    case ShapeKind::ChainSegment: {
      const Segment& segment = shape.chain_segment.segment;
      return add(Outline::Chain, std::array{segment.point1, segment.point2}, 0);
    }
  }
}

std::vector<Vec2> line_of(const JointSim& joint, const SeenBody& a, const SeenBody& b) {
  const auto placed = [](const SeenBody& body) {
    return Placement{body.sim.position, body.sim.rotation, body.body.type == BodyType::Static};
  };
  const Vec2 anchor_a = placed(a).in_world(joint.local_anchor_a);
  const Vec2 anchor_b = placed(b).in_world(joint.local_anchor_b);
  switch (joint.type) {
    case JointKind::Motor:
      return {placed(a).in_world(joint.motor.linear_offset), b.sim.position};
    case JointKind::Mouse:
      return {joint.mouse.target, anchor_b};
    case JointKind::Distance:
    case JointKind::Filter:
      return {anchor_a, anchor_b};
    default:
      return line_through_anchors(placed(a), anchor_a, anchor_b, placed(b));
  }
}

}  // namespace

Figures figures_of(const Seen& seen) {
  Figures figures;
  figures.gravity = seen.world.gravity;
  for (const SeenBody& body : seen.bodies)
    if (body.exists)
      figures.bodies.push_back({.mass = body.body.mass,
                                .motion = static_cast<Figures::Motion>(body.body.type),
                                .is_disabled = !body.enabled});
  for (const SeenShape& shape : seen.shapes)
    if (shape.exists) add_shape(shape, figures);
  for (std::size_t slot = 0; slot < seen.joints.size(); ++slot) {
    if (!seen.joints[slot].exists) continue;
    const JointSim& joint = seen.joints[slot].sim;
    figures.joints.push_back(
        {id_of(slot), "", label(joint.type), id_of(joint.body_slot_a), id_of(joint.body_slot_b),
         line_of(joint, seen.bodies[joint.body_slot_a], seen.bodies[joint.body_slot_b])});
  }
  return figures;
}

}  // namespace rwd::box2d3
