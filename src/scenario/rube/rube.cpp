#include "scenario/rube/rube.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "scenario/rube/rube_parts.h"

namespace rwd {
namespace rube {
namespace {

Result<> read_value(const Node& node, bool& value) { return node.read(value); }
Result<> read_value(const Node& node, std::string& value) { return node.read(value); }

/// The format's own loader reads a filter's 16-bit values as `int` and keeps the low bits, so a
/// mask of -1 is 65535.
template <std::integral T>
Result<> read_value(const Node& node, T& value) {
  using Range = std::numeric_limits<std::conditional_t<sizeof(T) == 2, std::int32_t, T>>;
  RWD_LET(number, node.integer(Range::min(), Range::max()));
  value = static_cast<T>(number);
  return {};
}

Result<> read_value(const Node& node, float& value) {
  const auto* hex = std::get_if<std::string>(&node.scalar);
  if (hex == nullptr) return node.read(value);
  std::uint32_t bits = 0;
  const char* end = hex->data() + hex->size();
  if (hex->size() != 8 || std::from_chars(hex->data(), end, bits, 16).ptr != end) {
    return node.expected("a number, or a float's bits as 8 hex digits");
  }
  value = std::bit_cast<float>(bits);
  return std::isfinite(value) ? Result<>{} : node.expected("a finite number");
}

Result<> read_value(const Node& node, Vec2& value) {
  value = {};
  if (float bare = 0; node.read(bare)) {
    return bare == 0 ? Result<>{}
                     : node.expected(R"({"x": ..., "y": ...}, or 0 for a zero vector)");
  }
  if (node.kind == Node::Kind::Null) return node.expected(R"({"x": ..., "y": ...}, not null)");
  return read(node, {{"x", &value.x}, {"y", &value.y}});
}

Result<> read_settings(const Node& world, Level& level) {
  Settings& settings = level.scene.settings;
  settings = {.gravity = {}, .sleeping = false, .warm_starting = false, .continuous = false};
  bool clears_forces = false;
  RWD_TRY(read(world, {{"gravity", &settings.gravity},
                       {"stepsPerSecond", &settings.hz},
                       {"velocityIterations", &settings.velocity_iterations},
                       {"positionIterations", &settings.position_iterations},
                       {"allowSleep", &settings.sleeping},
                       {"warmStarting", &settings.warm_starting},
                       {"continuousPhysics", &settings.continuous},
                       {"subStepping", &settings.sub_stepping},
                       {"autoClearForces", &clears_forces}}));
  for (const auto* key : {"stepsPerSecond", "velocityIterations", "positionIterations"}) {
    if (world.find(key) != nullptr) continue;
    level.note("missing step settings are taken as 60 Hz, 8 velocity and 3 position iterations");
  }
  if (!clears_forces) level.note("autoClearForces is turned on, so that a force lasts one tick");
  if (const auto flaw = find_flaw(settings)) return world.locate(*flaw);
  return {};
}

Result<> check_format(const Node& world) {
  if (const Node* meta = world.find("metaworld")) {
    return meta->error(
        "this is the R.U.B.E. editor's own format, not an exported scene. Open it in R.U.B.E. and "
        "export it as raw info (JSON).");
  }
  if (world.find("body") != nullptr) return {};
  return world.error(
      R"(no "body" array at the top, so this is not a R.U.B.E. scene. Export one as raw info (JSON).)");
}

}  // namespace

Result<> read(const Node& object, std::initializer_list<Binding> bindings) {
  if (object.kind != Node::Kind::Table) return object.expected("an object");
  for (const Binding& binding : bindings) {
    const Node* node = object.find(binding.key);
    // JavaScript writes a NaN or an infinity as null, so for a number that is no default.
    const bool may_be_null = std::holds_alternative<std::string*>(binding.value) ||
                             std::holds_alternative<bool*>(binding.value);
    if (node == nullptr || (may_be_null && node->kind == Node::Kind::Null)) continue;
    RWD_TRY(std::visit([&](auto* value) { return read_value(*node, *value); }, binding.value));
  }
  return {};
}

Result<std::span<const Node>> items(const Node& object, std::string_view key) {
  const Node* list = object.find(key);
  if (list == nullptr || list->kind == Node::Kind::Null) return std::span<const Node>{};
  if (list->kind != Node::Kind::List) return list->expected("an array");
  return std::span(list->children.begin(),
                   std::ranges::find(list->children, Node::Kind::Null, &Node::kind));
}

Result<std::vector<Vec2>> read_vertices(const Node& shape) {
  const Node& lists = shape.at("vertices");
  const std::vector<Node>& xs = lists.at("x").children;
  const std::vector<Node>& ys = lists.at("y").children;
  if (lists.at("x").kind != Node::Kind::List || lists.at("y").kind != Node::Kind::List ||
      xs.size() != ys.size()) {
    return lists.error(R"(the vertices must be {{"x": [...], "y": [...]}}, with as many of each.)");
  }
  std::vector<Vec2> vertices(xs.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    RWD_TRY(read_value(xs[i], vertices[i].x));
    RWD_TRY(read_value(ys[i], vertices[i].y));
  }
  return vertices;
}

}  // namespace rube

Result<Scenario> read_rube(const Node& world, const std::string& path) {
  RWD_TRY(rube::check_format(world));
  Level level;
  RWD_TRY(rube::read_settings(world, level));
  RWD_LET(bodies, rube::items(world, "body"));
  if (bodies.empty())
    return world.at("body").error("there is nothing to simulate: the scene has no body.");
  if (const std::size_t listed = world.at("body").children.size(); listed > bodies.size()) {
    level.note("a null ends the list of bodies, so it and all after it are left out",
               listed - bodies.size());
  }
  for (const Node& body : bodies) RWD_TRY(rube::add_body(body, level));
  RWD_TRY(rube::add_joints(world, level));
  return std::move(level).finish(path);
}

}  // namespace rwd
