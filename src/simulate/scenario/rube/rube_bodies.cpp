#include <algorithm>
#include <array>

#include "simulate/scenario/rube/rube_parts.h"
#include "simulate/scene/scene_math.h"
#include "snapshot/state/box2d_settings.h"

namespace rwd::rube {
namespace {

/// Turns one fixture of the file into the fixtures, none or many, that stand for it.
class FixtureImport {
 public:
  FixtureImport(std::vector<SceneFixture>& fixtures, Notes& notes)
      : fixtures_(fixtures), notes_(notes) {}

  Result<> add(const Node& object) {
    RWD_TRY(read(object, {{"density", &def_.density},
                          {"friction", &def_.friction},
                          {"restitution", &def_.restitution},
                          {"sensor", &def_.sensor},
                          {"filter-categoryBits", &def_.category_bits},
                          {"filter-maskBits", &def_.mask_bits},
                          {"filter-groupIndex", &def_.group_index}}));
    if (const Node* circle = object.find("circle")) return add_circle(*circle);
    if (const Node* edge = object.find("edge")) return add_edge(*edge);
    if (const Node* loop = object.find("loop")) return add_chain(*loop, true);
    if (const Node* chain = object.find("chain")) return add_chain(*chain, false);
    if (const Node* polygon = object.find("polygon")) return add_polygon(*polygon);
    ++notes_["fixtures with no shape are left out"];
    return {};
  }

 private:
  void push(ShapeKind shape, std::vector<Vec2> vertices) {
    def_.shape = shape;
    fixtures_.push_back({def_, std::move(vertices)});
  }

  void add_segments(std::span<const Vec2> line) {
    for (std::size_t from = 0, to = 1; to < line.size(); ++to) {
      SceneFixture bare{{.shape = ShapeKind::Edge}, {line[from], line[to]}};
      if (distance_between(line[from], line[to]) < 2 * linear_slop() && find_flaw(bare)) {
        ++notes_["segments of 5 mm or less are merged into the next, or left out"];
        continue;
      }
      push(ShapeKind::Edge, std::move(bare.vertices));
      from = to;
    }
  }

  Result<> add_circle(const Node& circle) {
    RWD_TRY(read(circle, {{"center", &def_.center}, {"radius", &def_.radius}}));
    push(ShapeKind::Circle, {});
    return {};
  }

  Result<> add_edge(const Node& edge) {
    std::array<Vec2, 2> ends;
    bool before = false;
    bool after = false;
    RWD_TRY(read(edge, {{"vertex1", &ends.front()},
                        {"vertex2", &ends.back()},
                        {"hasVertex0", &before},
                        {"hasVertex3", &after}}));
    if (before || after) ++notes_["edges lose their ghost vertices, to stay two-sided"];
    add_segments(ends);
    return {};
  }

  Result<> add_chain(const Node& chain, bool closed) {
    RWD_LET(line, read_vertices(chain));
    if (closed && !line.empty()) line.push_back(line.front());
    ++notes_
        ["chains become one two-sided edge a segment, as Box2D 2.4's chains are one-sided; "
         "a sliding body may catch on the seams"];
    add_segments(line);
    return {};
  }

  Result<> add_polygon(const Node& polygon) {
    RWD_LET(vertices, read_vertices(polygon));
    if (vertices.size() == 2) {
      ++notes_["polygons with two vertices become edges"];
      add_segments(vertices);
    } else if (!find_flaw(SceneFixture{{.shape = ShapeKind::Polygon}, vertices})) {
      push(ShapeKind::Polygon, vertices);
    } else if (const auto hull = convex_hull(vertices)) {
      ++notes_["concave polygons become their convex hulls"];
      push(ShapeKind::Polygon, *hull);
    } else {
      ++notes_[fmt::format("polygons with no area or more than {} vertices are left out",
                           box2d_settings().polygon_vertices)];
    }
    return {};
  }

  std::vector<SceneFixture>& fixtures_;
  Notes& notes_;
  FixtureDef def_{.density = 0, .friction = 0};
};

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
Result<> read_mass(const Node& object, BodyDef& def, Notes& notes) {
  def.has_mass = true;
  RWD_TRY(read(object, {{"massData-mass", &def.mass},
                        {"massData-center", &def.center},
                        {"massData-I", &def.inertia}}));
  if (def.mass <= 0) {
    def.mass = 1;
    ++notes["dynamic bodies with no mass get 1 kg"];
  }
  def.inertia = std::max(def.inertia, 0.0F);
  return {};
}

}  // namespace

Result<> add_body(const Node& object, Scene& scene, Notes& notes) {
  SceneBody& body = scene.bodies.emplace_back();
  RWD_TRY(read_def(object, body));
  std::vector<const Node*> sources;  // Of each fixture.
  RWD_LET(fixtures, items(object, "fixture"));
  for (const Node& fixture : fixtures) {
    RWD_TRY(FixtureImport(body.fixtures, notes).add(fixture));
    sources.resize(body.fixtures.size(), &fixture);
  }
  if (body.def.type == BodyType::Dynamic) RWD_TRY(read_mass(object, body.def, notes));
  if (const auto flaw = find_body_flaw(scene, scene.bodies.size() - 1)) {
    return (flaw->fixture ? *sources[*flaw->fixture] : object).locate(*flaw);
  }
  return {};
}

}  // namespace rwd::rube
