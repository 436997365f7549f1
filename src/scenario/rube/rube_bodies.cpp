#include <algorithm>
#include <array>

#include "scenario/rube/rube_parts.h"

namespace rwd::rube {
namespace {

Result<> add_edge(const Node& edge, const FixtureDef& def, Level& level) {
  std::array<Vec2, 2> ends;
  bool before = false;
  bool after = false;
  RWD_TRY(read(edge, {{"vertex1", &ends.front()},
                      {"vertex2", &ends.back()},
                      {"hasVertex0", &before},
                      {"hasVertex3", &after}}));
  level.add_two_sided_edge(def, ends, before || after);
  return {};
}

Result<> add_chain(const Node& chain, bool closed, const FixtureDef& def, Level& level) {
  RWD_LET(line, read_vertices(chain));
  if (closed && !line.empty()) line.push_back(line.front());
  level.add_two_sided_chain(def, line);
  return {};
}

Result<> add_fixture(const Node& object, Level& level) {
  FixtureDef def{.density = 0, .friction = 0};
  RWD_TRY(read(object, {{"density", &def.density},
                        {"friction", &def.friction},
                        {"restitution", &def.restitution},
                        {"sensor", &def.sensor},
                        {"filter-categoryBits", &def.category_bits},
                        {"filter-maskBits", &def.mask_bits},
                        {"filter-groupIndex", &def.group_index}}));
  if (const Node* circle = object.find("circle")) {
    RWD_TRY(read(*circle, {{"center", &def.center}, {"radius", &def.radius}}));
    level.add_as_it_is({def, {}});
    return {};
  }
  if (const Node* edge = object.find("edge")) return add_edge(*edge, def, level);
  if (const Node* loop = object.find("loop")) return add_chain(*loop, true, def, level);
  if (const Node* chain = object.find("chain")) return add_chain(*chain, false, def, level);
  if (const Node* polygon = object.find("polygon")) {
    RWD_LET(vertices, read_vertices(*polygon));
    level.add_polygon(def, vertices);
    return {};
  }
  level.note("fixtures with no shape are left out");
  return {};
}

Result<> read_def(const Node& object, SceneBody& body) {
  BodyDef& def = body.def;
  def.awake = false;
  RWD_TRY(read(object, {{"name", &body.name},
                        {"position", &def.position},
                        {"angle", &def.angle},
                        {"linearVelocity", &def.linear_velocity},
                        {"angularVelocity", &def.angular_velocity},
                        {"linearDamping", &def.linear_damping},
                        {"angularDamping", &def.angular_damping},
                        {"gravityScale", &def.gravity_scale},
                        {"allowSleep", &def.allow_sleep},
                        {"awake", &def.awake},
                        {"fixedRotation", &def.fixed_rotation},
                        {"bullet", &def.bullet},
                        {"active", &def.enabled}}));
  def.type = BodyType::Static;
  if (const Node* node = object.find("type")) {
    RWD_LET(type, node->integer(0, 2));
    def.type = static_cast<BodyType>(type);
  }
  return {};
}

/// The format's mass data overrides the densities, even when it is absent.
Result<> read_mass(const Node& object, Level& level) {
  BodyDef& def = level.scene.bodies.back().def;
  def.has_mass = true;
  RWD_TRY(read(object, {{"massData-mass", &def.mass},
                        {"massData-center", &def.center},
                        {"massData-I", &def.inertia}}));
  if (def.mass <= 0) level.add_missing_mass();
  def.inertia = std::max(def.inertia, 0.0F);
  return {};
}

}  // namespace

Result<> add_body(const Node& object, Level& level) {
  Scene& scene = level.scene;
  SceneBody& body = scene.bodies.emplace_back();
  RWD_TRY(read_def(object, body));
  std::vector<const Node*> sources;  // Of each fixture.
  RWD_LET(fixtures, items(object, "fixture"));
  for (const Node& fixture : fixtures) {
    RWD_TRY(add_fixture(fixture, level));
    sources.resize(body.fixtures.size(), &fixture);
  }
  if (body.def.type == BodyType::Dynamic) RWD_TRY(read_mass(object, level));
  if (const auto flaw = find_body_flaw(scene, scene.bodies.size() - 1)) {
    return (flaw->fixture ? *sources[*flaw->fixture] : object).locate(*flaw);
  }
  return {};
}

}  // namespace rwd::rube
