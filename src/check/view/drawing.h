#pragma once

// A tick as the viewer's page takes it. tools/viewer/types.js describes the JSON.

#include <set>
#include <span>
#include <string>

#include "check/present/json.h"
#include "run/frame.h"

namespace rwd {

/// Makes frames, and collects what they share: the lists of bodies and joints ("casts"), and the
/// bodies' shapes, each under a hash.
class Drawing {
 public:
  /// The cast with that key is left out, for a page that has it.
  explicit Drawing(std::string known_cast = {}) : cast_key_(std::move(known_cast)) {}

  /// The frame must have its figures. If there are `page_ids`, one for each body, the page gets
  /// those in place of the bodies' own. The page compares two sides by their `digest`.
  Json draw(const Frame& frame, std::uint64_t digest, std::span<const Id> page_ids = {});

  /// Adds the members `casts` and `shapes`, unless there is nothing new in them.
  void add_shared(Json& object) const;
  [[nodiscard]] std::size_t shared_size() const {
    return casts_.object.text().size() + shapes_.object.text().size();
  }

 private:
  struct Catalogue {
    std::set<std::string> keys;
    Json object = Json::object({});
  };

  Json cast_json(const Frame& frame, std::span<const Pose> page_poses);
  std::string file_shape(const Json& fixtures);

  Catalogue casts_;
  Catalogue shapes_;
  std::string cast_key_;
};

/// The draw buffer: 12 floats a body, as a Godot 2D MultiMesh takes them.
[[nodiscard]] std::vector<float> instances_of(const Frame& frame);

/// The viewer as one HTML document that loads nothing else.
[[nodiscard]] std::string viewer_page(const Json& boot);

}  // namespace rwd
