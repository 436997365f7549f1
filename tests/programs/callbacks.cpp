// A game at 25 Hz whose listener gives every contact the friction that is its argument.

#include <cstdlib>

#include "drop.h"

namespace {

struct Grip final : b2ContactListener {
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    contact->SetFriction(friction);
  }

  float friction = 0;
};

}  // namespace

int main(int /*argc*/, char** argv) {
  Grip grip;
  grip.friction = std::strtof(argv[1], nullptr);
  b2World world({0, -10});
  world.SetContactListener(&grip);
  drop_crate(world, 30, [&](int step) {
    if (step == 15) world.GetBodyList()->SetLinearVelocity({1, 0});
    world.Step(1.0F / 25, 8, 3);
  });
}
