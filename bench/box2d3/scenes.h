#pragma once

// The pyramid and the level of the other benchmarks. One program has them for two versions of
// Box2D, so each file gets its own copy.

#include <cstdint>
#include <vector>

#include <box2d/box2d.h>

#include "later_box2d.h"

namespace rwd::bench {
namespace {  // NOLINT(*-anonymous-namespace-in-header, cert-dcl59-cpp)

class Scene {
 public:
  explicit Scene(SceneKind kind) : kind_(kind) {
    b2WorldDef def = b2DefaultWorldDef();
    def.enableSleep = kind != SceneKind::Pyramid;
    world = b2CreateWorld(&def);
    kind == SceneKind::Pyramid ? build_pyramid() : build_level();
    for (std::int64_t tick = 0; tick < 120; ++tick) step(tick);
  }
  Scene(const Scene&) = delete;
  ~Scene() { b2DestroyWorld(world); }

  void step(std::int64_t tick) const {
    if (kind_ == SceneKind::Pyramid && tick % 30 == 0)
      b2Body_ApplyLinearImpulseToCenter(movers_[tick / 30 * 7 % movers_.size()],
                                        {tick % 60 == 0 ? 2.0F : -2.0F, 2}, true);
    for (std::size_t i = 0; kind_ != SceneKind::Pyramid && i < movers_.size(); ++i)
      if ((tick + 3 * i) % 60 == 0) b2Body_SetLinearVelocity(movers_[i], {0, 4});
    b2World_Step(world, 1.0F / 60, 4);
  }

  b2WorldId world{};

 private:
  [[nodiscard]] b2BodyId add_body(b2BodyType type, b2Vec2 position) const {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = type;
    def.position = position;
    return b2CreateBody(world, &def);
  }

  static b2BodyId add_box(b2BodyId body, float half_width, float half_height, b2Vec2 center = {}) {
    const b2ShapeDef def = b2DefaultShapeDef();
    const b2Polygon box = b2MakeOffsetBox(half_width, half_height, center, b2Rot_identity);
    b2CreatePolygonShape(body, &def, &box);
    return body;
  }

  void build_pyramid() {
    add_box(add_body(b2_staticBody, {0, -0.5F}), 500, 0.5F);
    for (int row = 0; row < 20; ++row) {
      for (int column = 0; column < 20 - row; ++column) {
        const b2Vec2 position{static_cast<float>(2 * column + row - 20) * 0.5F,
                              static_cast<float>(row) + 0.5F};
        movers_.push_back(add_box(add_body(b2_dynamicBody, position), 0.5F, 0.5F));
      }
    }
  }

  void build_level() {
    const b2BodyId ground = add_body(b2_staticBody, {});
    for (int tile = 0; tile < 5000; ++tile) {
      const b2Vec2 position{static_cast<float>(tile / 5), -0.5F - static_cast<float>(tile % 5)};
      if (kind_ == SceneKind::TileBodies) {
        add_box(add_body(b2_staticBody, position), 0.5F, 0.5F);
      } else {
        add_box(ground, 0.5F, 0.5F, position);
      }
    }
    for (int i = 0; i < 520; ++i) {
      const b2BodyId box =
          add_box(add_body(b2_dynamicBody, {1 + 1.9F * static_cast<float>(i), 0.42F}), 0.4F, 0.4F);
      if (i % 26 == 0) movers_.push_back(box);
    }
  }

  SceneKind kind_;
  std::vector<b2BodyId> movers_;
};

}  // namespace
}  // namespace rwd::bench
