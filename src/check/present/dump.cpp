#include "check/present/dump.h"

#include "base/text.h"

namespace rwd {

Json dump_json(const Frame& frame) {
  std::vector<Json> bodies;
  bodies.reserve(frame.poses.size());
  for (const Pose& pose : frame.poses) {
    bodies.push_back(Json::object({{"id", pose.id},
                                   {"name", frame.names.of(pose.id)},
                                   {"type", name_of(frame.figures.bodies[bodies.size()].motion)},
                                   {"position", pose.position},
                                   {"angle", pose.angle},
                                   {"linear_velocity", pose.linear_velocity},
                                   {"angular_velocity", pose.angular_velocity},
                                   {"awake", pose.awake},
                                   {"frozen", pose.frozen}}));
  }
  return Json::object({{"tick", frame.tick},
                       {"digest", hex_text(frame.digest)},
                       {"gravity", frame.figures.gravity},
                       {"bodies", Json::array(bodies, {"\n  ", ",\n  ", "\n"})}});
}

}  // namespace rwd
