#pragma once

// A tick as the viewer's page takes it. tools/viewer/types.js describes the JSON.

#include <set>
#include <span>
#include <string>

#include "simulate/replay/simulation.h"
#include "verify/present/json.h"

namespace rwd {

/// Makes frames, and collects what they share: the lists of bodies ("casts") and their shapes, each
/// under a hash of its JSON.
class Drawing {
 public:
  /// `events` may be of several ticks. Their impacts are drawn. If there are `page_ids`, one for
  /// each body, the page gets those in place of the bodies' own.
  Result<Json> frame(const Simulation& simulation, const std::optional<Scene>& scene,
                     std::span<const Event> events, std::span<const Id> page_ids = {});

  /// The key of the last frame's cast.
  [[nodiscard]] const std::string& cast_key() const { return cast_key_; }

  /// Adds the members `casts` and `shapes`.
  void add_shared(Json& object) const;
  [[nodiscard]] std::size_t shared_size() const {
    return casts_.object.text().size() + shapes_.object.text().size();
  }

 private:
  struct Catalogue {
    std::set<std::string> keys;
    Json object = Json::object({});
  };

  static std::string file_under_hash(Catalogue& catalogue, const Json& json);
  Json cast_json(const State& state, const std::optional<Scene>& scene, const Notes& notes,
                 std::span<const Pose> poses);

  Catalogue casts_;
  Catalogue shapes_;
  std::string cast_key_;
  State state_;
};

/// The draw buffer: 12 floats a body, as a Godot 2D MultiMesh takes them.
[[nodiscard]] std::vector<float> instances_of(const State& state);

/// The viewer as one HTML document that loads nothing else.
[[nodiscard]] std::string viewer_page(const Json& boot);

}  // namespace rwd
