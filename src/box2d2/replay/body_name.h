#pragma once

#include "file/notes.h"
#include "run/frame.h"
#include "schema/scene.h"

namespace rwd {

/// The name that a scene or a game gave a body. Empty if neither did.
[[nodiscard]] inline std::string_view body_name(const std::optional<Scene>& scene,
                                                const Notes& notes, Id id) {
  return scene && id < scene->bodies.size() ? scene->bodies[id].name : noted_name(notes, id);
}

/// Both must outlive the result.
[[nodiscard]] inline BodyNames names_in(const std::optional<Scene>& scene, const Notes& notes) {
  return {[&](Id id) { return body_name(scene, notes, id); },
          [&](Id id) { return noted_bits(notes, ObjectKind::Body, id, 0); }, !notes.names.empty()};
}

/// Only a scene names joints.
[[nodiscard]] inline std::string_view joint_name(const std::optional<Scene>& scene, Id id) {
  return scene && id < scene->joints.size() ? std::string_view(scene->joints[id].name) : "";
}

}  // namespace rwd
