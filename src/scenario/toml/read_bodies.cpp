#include "base/text.h"
#include "box2d2/scene/scene_math.h"
#include "box2d2/state/box2d_settings.h"
#include "scenario/toml/read_toml.h"
#include "scenario/toml/scene_keys.h"

namespace rwd {
namespace {

Result<ShapeKind> read_shape_kind(const Node& table) {
  std::optional<ShapeKind> shape;
  for (const Node& member : table.children) {
    const auto index = find_word(member.key, labels_of<ShapeKind>);
    if (!index) continue;
    if (shape) return member.error("a fixture has one shape. Start another [[body.fixture]].");
    shape = static_cast<ShapeKind>(*index);
  }
  if (shape) return *shape;
  Keys keys = fixture_keys(ShapeKind::Box);
  keys.insert(keys.begin(), std::begin(labels_of<ShapeKind>), std::end(labels_of<ShapeKind>));
  RWD_TRY(table.allow(keys, "a fixture"));
  return table.error("the fixture has no shape. Add box, circle, polygon, edge, chain or loop.");
}

Result<> read_shape(const Node& node, SceneFixture& fixture) {
  if (fixture.def.shape == ShapeKind::Circle) return node.read(fixture.def.radius);
  if (fixture.def.shape == ShapeKind::Box) return node.read(fixture.def.half_extents);
  std::vector<Vec2>& vertices = fixture.vertices;
  RWD_TRY(node.read(vertices));
  const bool closed =
      fixture.def.shape == ShapeKind::Loop || fixture.def.shape == ShapeKind::Polygon;
  // A polygon may keep a repeated first point if it has room, since Box2D merges the two.
  const bool fits = fixture.def.shape == ShapeKind::Polygon &&
                    vertices.size() <= box2d_settings().polygon_vertices;
  if (closed && !fits && vertices.size() > 1 &&
      distance_between(vertices.front(), vertices.back()) == 0) {
    vertices.pop_back();
  }
  return {};
}

Result<> read_ghosts(const Node& table, SceneFixture& fixture) {
  for (const auto& [key, ghost] : {std::pair("prev_vertex", &FixtureDef::prev_vertex),
                                   {"next_vertex", &FixtureDef::next_vertex}}) {
    if (const Node* given = table.find(key); given == nullptr) {
      fixture.def.*ghost = default_fixture(fixture).*ghost;
    } else if (!has_ghosts(fixture.def)) {
      return given->error("a two-sided edge has no {}. Remove it, or add one_sided = true.", key);
    }
  }
  return {};
}

Result<> read_fixture(const Node& table, SceneFixture& fixture) {
  RWD_LET(shape, read_shape_kind(table));
  fixture.def.shape = shape;
  Keys keys = fixture_keys(shape);
  keys.push_back(label(shape));
  RWD_TRY(table.allow(keys, fmt::format("this {}", label(shape))));
  RWD_TRY(table.read_fields(keys, fixture.def));
  RWD_TRY(read_shape(table.at(label(shape)), fixture));
  return read_ghosts(table, fixture);
}

/// Takes the mass data that the table leaves out from the fixtures, scaled to the body's mass.
void complete_mass(const Node& table, SceneBody& body) {
  const BodyMass natural = mass_of(body);
  const auto squared = [](Vec2 v) { return v.x * v.x + v.y * v.y; };
  BodyDef& def = body.def;
  if (table.find("mass") == nullptr) def.mass = natural.mass;
  if (table.find("center") == nullptr) def.center = natural.center;
  if (table.find("inertia") == nullptr && natural.mass > 0 && !def.fixed_rotation) {
    def.inertia = natural.inertia * (def.mass / natural.mass) +
                  def.mass * (squared(def.center) - squared(natural.center));
  }
  def.has_mass = true;
}

Result<> check_body(const Node& table, const Scene& scene) {
  const auto flaw = find_body_flaw(scene, scene.bodies.size() - 1);
  if (!flaw) return {};
  if (!flaw->fixture) return table.at(flaw->key).locate(*flaw);
  const Node& fixture = table.at("fixture").children[*flaw->fixture];
  const ShapeKind shape = scene.bodies.back().fixtures[*flaw->fixture].def.shape;
  return fixture.at(fixture.find(flaw->key) != nullptr ? flaw->key : label(shape)).locate(*flaw);
}

Result<> read_body(const Node& table, const Keys& keys, Scene& scene) {
  SceneBody& body = scene.bodies.emplace_back();
  RWD_TRY(table.allow(keys, "a body"));
  RWD_TRY(table.read_member("name", body.name));
  RWD_TRY(table.read_fields(keys, body.def));
  RWD_LET(fixtures, table.tables("fixture"));
  for (const Node& fixture : fixtures) RWD_TRY(read_fixture(fixture, body.fixtures.emplace_back()));
  RWD_TRY(check_body(table, scene));
  const auto given = [&](std::string_view key) { return table.find(key) != nullptr; };
  if (!given("mass") && !given("center") && !given("inertia")) return {};
  complete_mass(table, body);
  return check_body(table, scene);
}

}  // namespace

Result<> read_bodies(const Node& file, Scene& scene) {
  Keys keys = body_keys();
  keys.insert(keys.begin(), {"name", "fixture"});
  RWD_LET(tables, file.tables("body"));
  for (const Node& table : tables) RWD_TRY(read_body(table, keys, scene));
  return {};
}

}  // namespace rwd
