#pragma once

/// As much of another Box2D as a preload can see.
class b2World {  // NOLINT(readability-identifier-naming)
 public:
  void Step(float time_step, int velocity_iterations, int position_iterations);

  int steps = 0;
};
