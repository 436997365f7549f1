#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "rwd/result.h"
#include "schema/input.h"

namespace rwd {

/// Something that Box2D would abort on, turn into NaN or silently change. The indices and the key
/// let a reader point at the place in its own file.
struct Flaw {
  std::string message{};  ///< What is wrong and what to do, naming the body or joint.
  std::string key{};      ///< The field at fault, if one is.
  std::optional<std::size_t> body{};
  std::optional<std::size_t> fixture{};
  std::optional<std::size_t> joint{};
  Reason reason = Reason::BadInput;
};

[[nodiscard]] std::optional<Flaw> find_flaw(const Settings& settings);

/// A scene without a flaw is safe to build.
[[nodiscard]] std::optional<Flaw> find_flaw(const Scene& scene);

// The parts of that check, for a reader that looks at each part as it makes it.

/// Knows nothing of the fixture's body, so it sets no index and leaves inertia alone.
[[nodiscard]] std::optional<Flaw> find_flaw(const SceneFixture& fixture);
[[nodiscard]] std::optional<Flaw> find_body_flaw(const Scene& scene, std::size_t id);
/// The scene's bodies and its earlier joints must have no flaw.
[[nodiscard]] std::optional<Flaw> find_joint_flaw(const Scene& scene, std::size_t id);

/// Checks the command's values. Its target need not exist.
[[nodiscard]] std::optional<Flaw> find_flaw(const Command& command);

}  // namespace rwd
