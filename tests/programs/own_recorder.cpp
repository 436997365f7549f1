// A program that uses Rewind before main and at exit. Its argument is how hard it pushes.

#include <cstdlib>

#include "rwd/rwd.h"

#include "drop.h"

namespace {

/// Made before the first use of Rewind, and so destroyed after anything that Rewind could keep.
struct Game {
  ~Game() {
    recorder.step(1.0F / 60, 8, 3);
    const auto bytes = rwd::capture(world).to_bytes();
    const bool restored = bytes && rwd::restore(world, rwd::Snapshot::from_bytes(*bytes));
    std::printf("restored=%d empty=%s\n", static_cast<int>(restored),
                rwd::Snapshot().error().message.c_str());
  }

  b2World world{{0, -10}};
  rwd::Recorder recorder{world, "own.rwd"};
} game;

const bool worked_before_main = rwd::capture(game.world).to_bytes() && !rwd::Snapshot().to_bytes();

}  // namespace

int main(int /*argc*/, char** argv) {
  // These are Rewind's worlds, and not the game's.
  auto timeline = rwd::Timeline::open("bridge");
  if (!worked_before_main || !timeline || !timeline->start() || !timeline->advance()) return 1;

  b2Body* spark = add_crate(game.world, {9, 9});
  drop_crate(game.world, 69, [&](int step) {
    if (step == 10) spark->SetAngularVelocity(std::strtof(argv[1], nullptr));
    if (step >= 20 && step % 10 == 0) {
      // The new body gets the old one's address.
      game.world.DestroyBody(game.world.GetBodyList());
      add_crate(game.world, {-9, 9});
    }
    game.recorder.step(1.0F / 60, 8, 3);
  });
}
