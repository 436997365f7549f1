#pragma once

#include "file/notes.h"
#include "schema/scene.h"

namespace rwd {

/// The name that a scene or a game gave a body. Empty if neither did.
[[nodiscard]] inline std::string_view body_name(const std::optional<Scene>& scene,
                                                const Notes& notes, Id id) {
  return scene && id < scene->bodies.size() ? scene->bodies[id].name : noted_name(notes, id);
}

/// Only a scene names joints.
[[nodiscard]] inline std::string_view joint_name(const std::optional<Scene>& scene, Id id) {
  return scene && id < scene->joints.size() ? std::string_view(scene->joints[id].name) : "";
}

}  // namespace rwd
