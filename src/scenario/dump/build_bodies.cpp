#include <algorithm>
#include <cmath>

#include "box2d2/state/box2d_settings.h"
#include "scenario/dump/builder.h"
#include "scenario/toml/scene_keys.h"

namespace rwd::dump {
namespace {

/// A polygon that is too thin for `Set` can be left out. These mean that more is wrong.
bool can_be_mended(std::span<const Vec2> polygon) {
  const auto is_finite = [](Vec2 point) { return std::isfinite(point.x + point.y); };
  return !polygon.empty() && polygon.size() <= box2d_settings().polygon_vertices &&
         std::ranges::all_of(polygon, is_finite);
}

bool weighs_something(const SceneFixture& fixture) {
  return fixture.def.density > 0 &&
         (fixture.def.shape == ShapeKind::Circle || fixture.def.shape == ShapeKind::Polygon);
}

}  // namespace

Result<> Builder::create_body(Definition& members, const Statement& call) {
  RWD_TRY(finish_body());
  SceneBody body{element_name("bodies", call.numbers[0]), {.type = BodyType::Static}, {}};
  std::vector<std::string_view> keys = body_keys();
  for (const std::string_view key : {"mass", "center", "inertia"}) std::erase(keys, key);
  members.read_fields(keys, body.def);
  if (members.read("active", body.def.enabled)) is_2_3_ = true;
  RWD_TRY(members.check());

  const std::size_t id = level.scene.bodies.size();
  ids_[body.name] = static_cast<std::uint32_t>(id);
  level.scene.bodies.push_back(std::move(body));
  if (const auto flaw = find_body_flaw(level.scene, id))
    return locate(members.place_of(flaw->key, call.text), *flaw);
  open_body_ = call.text;
  fixture_calls_.clear();
  return {};
}

Result<> Builder::finish_body() {
  if (!open_body_) return {};
  const std::string_view call = *std::exchange(open_body_, std::nullopt);
  if (const auto flaw = find_body_flaw(level.scene, level.scene.bodies.size() - 1))
    return locate(flaw->fixture ? fixture_calls_[*flaw->fixture] : call, *flaw);
  const SceneBody& body = level.scene.bodies.back();
  if (is_2_3_ && body.def.type == BodyType::Dynamic &&
      std::ranges::none_of(body.fixtures, weighs_something))
    level.add_missing_mass();
  return {};
}

Result<> Builder::create_fixture(Definition& members, Shape& shape, const Statement& call) {
  const std::string owner = element_name("bodies", call.numbers[0]);
  if (!open_body_ || level.scene.bodies.back().name != owner) {
    return source_.locate(call.text, fail(Reason::BadInput,
                                          "a fixture of {} does not follow that body's CreateBody. "
                                          "Lines are missing or out of order.",
                                          owner));
  }
  SceneFixture fixture{{.density = 0}, std::move(shape.vertices)};
  FixtureDef& def = fixture.def;
  members.read_fields(fixture_keys(ShapeKind::Polygon), def);
  members.read("is_sensor", def.sensor);
  RWD_TRY(members.check());

  const std::string& type = shape.members.type();
  if (type == "b2CircleShape") {
    shape.members.read("radius", def.radius);
    shape.members.read("p", def.center);
    level.add_as_it_is(std::move(fixture));
  } else if (type == "b2EdgeShape") {
    add_edge(std::move(fixture), shape.members);
  } else if (type == "b2ChainShape") {
    add_chain(std::move(fixture), shape.members);
  } else if (!can_be_mended(fixture.vertices)) {
    def.shape = ShapeKind::Polygon;
    level.add_as_it_is(std::move(fixture));  // The body's check refuses it, and says why.
  } else {
    level.add_polygon(def, fixture.vertices);
  }
  fixture_calls_.resize(level.scene.bodies.back().fixtures.size(), call.text);
  return shape.members.check();
}

void Builder::add_edge(SceneFixture fixture, Definition& shape) {
  FixtureDef& def = fixture.def;
  def.shape = ShapeKind::Edge;
  fixture.vertices.resize(2);
  shape.read("vertex0", def.prev_vertex);
  shape.read("vertex1", fixture.vertices[0]);
  shape.read("vertex2", fixture.vertices[1]);
  shape.read("vertex3", def.next_vertex);
  shape.read("one_sided", def.one_sided);
  bool before = false;
  bool after = false;
  shape.read("has_vertex0", before);
  shape.read("has_vertex3", after);
  if (float radius = 0; shape.read("radius", radius) && radius != 2 * linear_slop())
    level.note("edges with a radius of their own get Box2D's usual one");
  if (def.one_sided) return level.add_as_it_is(std::move(fixture));
  level.add_two_sided_edge(def, fixture.vertices, before || after);
}

/// A loop is dumped as a chain that ends where it began.
void Builder::add_chain(SceneFixture fixture, Definition& shape) {
  fixture.def.shape = ShapeKind::Chain;
  shape.read("prev_vertex", fixture.def.prev_vertex);
  shape.read("next_vertex", fixture.def.next_vertex);
  bool is_two_sided = is_2_3_;
  for (const std::string_view flag : {"has_prev_vertex", "has_next_vertex"})
    if (bool unused = false; shape.read(flag, unused)) is_two_sided = true;
  if (!is_two_sided || fixture.vertices.size() < 2) return level.add_as_it_is(std::move(fixture));
  level.add_two_sided_chain(fixture.def, fixture.vertices);
}

}  // namespace rwd::dump
