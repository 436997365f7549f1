#pragma once

#include <bit>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include <box2d/box2d.h>

#include "rwd/record.h"

#include "support/results.h"

namespace rwd::test {

/// A world that lasts as long as the test.
struct World3 {
  explicit World3(const b2WorldDef& def = b2DefaultWorldDef()) : id(b2CreateWorld(&def)) {}
  World3(const World3&) = delete;
  ~World3() { b2DestroyWorld(id); }

  void step() const { b2World_Step(id, 1.0F / 60, 4); }

  b2WorldId id;
};

inline void* as_user_data(std::uintptr_t word) { return std::bit_cast<void*>(word); }

inline b2BodyId add_box(b2WorldId world, b2Vec2 position, b2BodyType type = b2_dynamicBody,
                        std::uintptr_t user_data = 0) {
  b2BodyDef def = b2DefaultBodyDef();
  def.type = type;
  def.position = position;
  def.userData = as_user_data(user_data);
  const b2BodyId body = b2CreateBody(world, &def);
  const b2ShapeDef shape = b2DefaultShapeDef();
  const b2Polygon box = b2MakeBox(type == b2_staticBody ? 20 : 0.5F, 0.5F);
  b2CreatePolygonShape(body, &shape, &box);
  return body;
}

inline b2ShapeId shape_of(b2BodyId body) {
  b2ShapeId shape{};
  b2Body_GetShapes(body, &shape, 1);
  return shape;
}

/// A game that is one function.
struct Play final : Game {
  explicit Play(std::function<void(Tick)> each_tick) : play(std::move(each_tick)) {}
  void update(Tick tick) override { play(tick); }

  std::function<void(Tick)> play;
};

/// How many seeds a random test tries: RWD_SEEDS, for a long run.
inline std::uint32_t seed_count(std::uint32_t by_default) {
  const char* given = std::getenv("RWD_SEEDS");
  return given != nullptr ? static_cast<std::uint32_t>(std::stoi(given)) : by_default;
}

inline std::string scratch_file(const std::string& name) {
  return (std::filesystem::temp_directory_path() / ("rwd-box2d3-" + name)).string();
}

}  // namespace rwd::test
