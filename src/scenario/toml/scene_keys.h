#pragma once

// Which fields a scenario file spells out, and what they are when it does not. The reader and the
// writer both follow this.

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "schema/scene.h"

namespace rwd {

// Each of these keys is the name of a field, and holds its value as it is.
[[nodiscard]] std::vector<std::string_view> world_keys();
[[nodiscard]] std::vector<std::string_view> body_keys();
[[nodiscard]] std::vector<std::string_view> fixture_keys(ShapeKind shape);
[[nodiscard]] std::vector<std::string_view> joint_keys(JointKind kind);

[[nodiscard]] inline bool has_ghosts(const FixtureDef& def) {
  return def.shape == ShapeKind::Chain || (def.shape == ShapeKind::Edge && def.one_sided);
}

/// The fixture's defaults. Its ghost vertices carry the line straight on at both ends.
[[nodiscard]] FixtureDef default_fixture(const SceneFixture& fixture);

using WorldAnchors = std::array<Vec2, 2>;

/// Works out the fields that are not `given` from the bodies and the other fields, as the
/// Initialize functions of Box2D's definitions do.
void imply_joint_fields(JointDef& joint, const Scene& scene,
                        const std::function<bool(std::string_view)>& given,
                        const std::optional<WorldAnchors>& anchors = std::nullopt);

}  // namespace rwd
