#include "check/present/dump.h"

#include "box2d2/replay/body_name.h"
#include "base/text.h"
#include "box2d2/state/digest.h"

namespace rwd {

Json dump_json(const Keyframe& keyframe, const std::optional<Scene>& scene) {
  const State& state = keyframe.state;
  const Notes notes = keyframe.notes.value_or(Notes());
  std::vector<Json> bodies;
  bodies.reserve(state.bodies.size());
  for (const BodyRow& body : state.bodies) {
    bodies.push_back(Json::object({{"id", body.id},
                                   {"name", body_name(scene, notes, body.id)},
                                   {"type", label(body.type)},
                                   {"position", body.position},
                                   {"angle", body.angle},
                                   {"linear_velocity", body.linear_velocity},
                                   {"angular_velocity", body.angular_velocity},
                                   {"awake", body.awake},
                                   {"frozen", find_id(state.parked, body.id) != nullptr}}));
  }
  return Json::object({{"tick", keyframe.tick},
                       {"digest", hex_text(digest_of(state))},
                       {"gravity", state.settings.gravity},
                       {"bodies", Json::array(bodies, {"\n  ", ",\n  ", "\n"})}});
}

}  // namespace rwd
