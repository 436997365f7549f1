#include "old_box2d.h"

void b2World::Step(float /*time_step*/, int /*velocity_iterations*/, int /*position_iterations*/) {
  ++steps;
}
