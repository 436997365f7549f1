#pragma once

#include <vector>

#include <box2d/box2d.h>

#include "rwd/core/result.h"

namespace rwd::bench {

/// 5,000 static tiles of 1 m, 500 boxes asleep on them, and 20 that jump once a second.
class Level {
 public:
  /// Or all tiles on one ground body.
  explicit Level(bool body_for_each_tile);

  void jump(Tick tick);
  void step(Tick tick) {
    jump(tick);
    world.Step(1.0F / 60, 8, 3);
  }

  b2World world{{0, -10}};

 private:
  std::vector<b2Body*> jumpers_;
};

}  // namespace rwd::bench
