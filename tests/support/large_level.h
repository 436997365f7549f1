#pragma once

#include <functional>

#include <box2d/box2d.h>

#include "rwd/record.h"
#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {

/// 400 tiles, half of them on one ground body, and 40 sleepers. Each tick edits it at random, by
/// what the seed and the tick say. With an odd seed it edits no static body in place. With seeds
/// 2 and 3, 6 and 7 and so on, it also replaces a bullet in each tick.
class LargeLevel : public Game {
 public:
  explicit LargeLevel(std::uint64_t seed);
  LargeLevel(const LargeLevel&) = delete;
  LargeLevel& operator=(const LargeLevel&) = delete;

  void update(Tick tick) override;
  void edit(Random& random);

  /// One that Box2D allows in a callback.
  void edit_a_value(Random& random);

  b2World world{{0, -10 * b2_lengthUnitsPerMeter}};
  bool keeps_promise;
  bool shoots;
  bool mispredicts = false;
  int edits_a_tick = 2;  ///< At most.
  std::function<void(float time_step)> step = [this](float dt) { world.Step(dt, 8, 3); };
  b2Body* last_tile = nullptr;

 private:
  b2Body* add_box(b2BodyType type, b2Vec2 at);
  b2Body& any_body(Random& random, bool is_static);
  void shoot();
  void rebuild(Random& random);
  static void edit_in_place(b2Body& body, Random& random, bool is_locked = false);
  void set_up_scenery(Tick tick);

  std::uint64_t seed_;
};

}  // namespace rwd::test
