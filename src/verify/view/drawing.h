#pragma once

// A tick as the viewer's page takes it. docs/http.md describes the JSON.

#include <map>
#include <span>
#include <string>

#include "simulate/replay/simulation.h"

namespace rwd {

/// Makes frames, and collects what they share: the lists of bodies ("casts") and their shapes, each
/// under a hash of its JSON.
class Drawing {
 public:
  /// `events` may be of several ticks. Their impacts are drawn.
  Result<std::string> frame(const Simulation& simulation, const std::optional<Scene>& scene,
                            std::span<const Event> events);

  /// The key of the last frame's cast.
  [[nodiscard]] const std::string& cast_key() const { return cast_key_; }

  /// `"casts": {...}, "shapes": {...}`
  [[nodiscard]] std::string shared_json() const;
  [[nodiscard]] std::size_t shared_size() const { return shared_size_; }

 private:
  using Catalogue = std::map<std::string, std::string>;

  std::string file_under_hash(Catalogue& catalogue, std::string json);
  std::string cast_json(const State& state, const std::optional<Scene>& scene);

  Catalogue casts_;
  Catalogue shapes_;
  std::size_t shared_size_ = 0;
  std::string cast_key_;
  Keyframe keyframe_;
};

/// The draw buffer: 12 floats a body, as a Godot 2D MultiMesh takes them.
[[nodiscard]] std::vector<float> instances_of(const State& state);

/// The viewer as one HTML document that loads nothing else.
[[nodiscard]] std::string viewer_page(std::string_view boot_json);

}  // namespace rwd
