// Plays the busy scene with no part of Rewind, and prints its checksum.

#include <cinttypes>
#include <cstdio>

#include "busy_scene.h"

int main() {
  static b2World world({0, 0});
  busy::build(world);
  for (int tick = 0; tick < busy::ticks; ++tick) {
    busy::edit(world, tick);
    world.Step(busy::time_step, 8, 3);
  }
  std::printf("%016" PRIx64, busy::checksum(world));
}
