#pragma once

#include <vector>

#include <box2d/box2d.h>

#include "rwd/result.h"

namespace rwd::bench {

/// 5,000 static tiles of 1 m, 500 boxes asleep on them, and 20 that jump once a second.
class Level {
 public:
  struct Options {
    bool body_for_each_tile = false;  ///< Or all tiles on one ground body.
    bool bullets = false;             ///< 30 in the air, and the oldest is replaced in every tick.
  };

  explicit Level(Options options);

  /// What the game does before a step.
  void play(Tick tick);
  void step(Tick tick) {
    play(tick);
    world.Step(1.0F / 60, 8, 3);
  }

  b2World world{{0, -10}};

 private:
  void shoot();

  bool has_bullets_;
  std::vector<b2Body*> jumpers_;
};

}  // namespace rwd::bench
