#pragma once

// From definitions to Box2D objects, through its public API only.

#include <span>

#include "box2d2/live/object_ids.h"

class b2World;

namespace rwd {

enum class BuildOrder : std::uint8_t {
  Listed,
  /// The last body first, each under its own id. It imitates a mistake: a State lists bodies by id,
  /// so a capture of such a world does not restore to the same run.
  Reversed,
};

void apply_settings(b2World& world, const Settings& settings);

/// Adds a body with no fixtures yet under the given id.
b2Body& add_body(b2World& world, ObjectIds& ids, Id id, const BodyDef& def);

void add_fixture(b2Body& body, ObjectIds& ids, const FixtureDef& def,
                 std::span<const Vec2> vertices, const Settings& settings);

/// Builds a scene without flaws into a world without bodies.
void build_scene(b2World& world, ObjectIds& ids, const Scene& scene,
                 BuildOrder order = BuildOrder::Listed);

}  // namespace rwd
