#include "scenario/level/level.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/state/box2d_settings.h"
#include "system/files.h"

namespace rwd {

void Level::add_as_it_is(SceneFixture fixture) {
  scene.bodies.back().fixtures.push_back(std::move(fixture));
}

void Level::add_segments(FixtureDef def, std::span<const Vec2> line) {
  def.shape = ShapeKind::Edge;
  def.prev_vertex = def.next_vertex = {};
  for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
    SceneFixture bare{{.shape = ShapeKind::Edge}, {line[from], line[to]}};
    if (distance_between(line[from], line[to]) < 2 * linear_slop() && find_flaw(bare)) {
      note("segments of 5 mm or less are merged into the next, or left out");
      continue;
    }
    add_as_it_is({def, std::move(bare.vertices)});
    from = to;
  }
}

void Level::add_two_sided_edge(FixtureDef def, std::span<const Vec2> ends,
                               bool has_ghost_vertices) {
  if (has_ghost_vertices) note("edges lose their ghost vertices, to stay two-sided");
  add_segments(def, ends);
}

void Level::add_two_sided_chain(FixtureDef def, std::span<const Vec2> line) {
  note(
      "chains become one two-sided edge a segment, as Box2D 2.4's chains are one-sided; "
      "a sliding body may catch on the seams");
  add_segments(def, line);
}

void Level::add_polygon(FixtureDef def, const std::vector<Vec2>& vertices) {
  def.shape = ShapeKind::Polygon;
  if (vertices.size() == 2) {
    note("polygons with two vertices become edges");
    add_segments(def, vertices);
  } else if (!find_flaw(SceneFixture{{.shape = ShapeKind::Polygon}, vertices})) {
    add_as_it_is({def, vertices});
  } else if (const auto hull = convex_hull(vertices)) {
    note("concave polygons become their convex hulls");
    add_as_it_is({def, *hull});
  } else {
    note(fmt::format("polygons with no area or more than {} vertices are left out",
                     box2d_settings().polygon_vertices));
  }
}

void Level::add_missing_mass() {
  BodyDef& def = scene.bodies.back().def;
  def.has_mass = true;
  def.mass = 1;
  note("dynamic bodies with no mass get 1 kg");
}

void Level::make_rope(JointDef& joint) {
  joint.min_length = 0;
  note("rope joints become distance joints with only a maximum length");
}

const BodyMass& Level::mass(std::uint32_t body) {
  const auto [entry, is_new] = masses_.try_emplace(body);
  if (is_new) entry->second = mass_of(scene.bodies[body]);
  return entry->second;
}

void Level::set_spring(JointDef& joint, float frequency_hz, float damping_ratio) {
  if (frequency_hz > 0) {
    tune_spring(joint, mass(joint.body_a), mass(joint.body_b), frequency_hz, damping_ratio);
    note(
        "spring frequencies become stiffnesses from the two bodies' masses, so a spring may be "
        "softer or harder than in Box2D 2.3");
  } else if (joint.type == JointKind::Distance) {
    joint.min_length = joint.max_length = joint.length;  // It would go slack otherwise.
  }
}

std::optional<Flaw> Level::add_joint(SceneJoint joint) {
  JointDef& def = joint.def;
  if (!def.enable_limit) {  // The limits are unused, but Box2D asserts on their order.
    if (def.lower_angle > def.upper_angle) def.lower_angle = def.upper_angle = 0;
    if (def.lower_translation > def.upper_translation)
      def.lower_translation = def.upper_translation = 0;
  }
  if (def.type == JointKind::Gear && std::max(def.joint1, def.joint2) < scene.joints.size()) {
    // Box2D takes a gear's bodies from its joints, whatever the definition says.
    def.body_a = scene.joints[def.joint1].def.body_b;
    def.body_b = scene.joints[def.joint2].def.body_b;
  }
  scene.joints.push_back(std::move(joint));
  return find_joint_flaw(scene, scene.joints.size() - 1);
}

Result<Scenario> Level::finish(const std::string& path) && {
  // These files have no cap on bodies, so ours must not refuse a large one.
  if (scene.bodies.size() > scene.settings.body_cap) scene.settings.body_cap = limits::bodies;
  if (const auto flaw = find_flaw(scene)) return within(path, {flaw->reason, flaw->message});
  Scenario scenario;
  scenario.name = system::to_text(system::to_path(path).stem());
  scenario.scene = std::move(scene);
  for (const auto& [text, count] : notes_)
    scenario.notes.push_back(fmt::format("{} ({} in this scene)", text, count));
  return scenario;
}

}  // namespace rwd
