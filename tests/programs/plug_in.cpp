// A game's physics as a plug-in, for plug_in_host.cpp.

#include "drop.h"

// NOLINTBEGIN(misc-use-internal-linkage)
extern "C" void* start_game() {
  auto* world = new b2World({0, -10});
  drop_crate(*world, 0);
  return world;
}

/// With optimisation this is a jump, so Step returns straight to the host.
extern "C" void step_game(void* world) { static_cast<b2World*>(world)->Step(1.0F / 60, 8, 3); }

extern "C" void end_game(void* world) {
  print_height(static_cast<b2World*>(world)->GetBodyList());
  delete static_cast<b2World*>(world);
}
// NOLINTEND(misc-use-internal-linkage)
