#include "verify/present/dump.h"

#include <fmt/core.h>

#include "snapshot/base/text.h"
#include "snapshot/state/digest.h"

namespace rwd {
namespace {

std::string json(Vec2 vector) {
  return fmt::format("[{}, {}]", float_text(vector.x), float_text(vector.y));
}

}  // namespace

std::string_view body_name(const std::optional<Scene>& scene, Id id) {
  return scene && id < scene->bodies.size() ? scene->bodies[id].name : std::string_view();
}

std::string dump_json(const Keyframe& keyframe, const std::optional<Scene>& scene) {
  const State& state = keyframe.state;
  std::string text =
      fmt::format(R"({{"tick": {}, "digest": "{}", "gravity": {}, "bodies": [)", keyframe.tick,
                  hex_text(digest_of(state)), json(state.settings.gravity));
  for (const BodyRow& body : state.bodies) {
    text += &body == state.bodies.data() ? "\n" : ",\n";
    text += fmt::format(
        R"(  {{"id": {}, "name": {}, "type": "{}", "position": {}, "angle": {}, )"
        R"("linear_velocity": {}, "angular_velocity": {}, "awake": {}, "frozen": {}}})",
        body.id, quote(body_name(scene, body.id)), label(body.type), json(body.position),
        float_text(body.angle), json(body.linear_velocity), float_text(body.angular_velocity),
        body.awake, find_id(state.parked, body.id) != nullptr);
  }
  return text + "\n]}\n";
}

}  // namespace rwd
