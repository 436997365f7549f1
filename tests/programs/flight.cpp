// A game with a flight recorder, which dies.
//
//   flight killed PATH WINDOW FLUSH_INTERVAL KEEP_TICKS MICROSECONDS   prints each tick that it
//   makes flight faults PATH WINDOW    at tick 37, its edit makes Box2D fail an assertion flight
//   quits PATH WINDOW     at tick 37, its listener ends the process flight recover PATH COPY
//
// With a window of 0 it has no ring.

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <rwd/record.h>

#include "drop.h"

namespace {

void die() {
#ifdef SIGKILL
  std::raise(SIGKILL);
#endif
  std::_Exit(9);
}

struct Flight final : rwd::Game, b2ContactListener {
  void update(rwd::Tick tick) override {
    now = tick;
    crate->SetAwake(true);
    if (tick % 50 == 40) crate->SetLinearVelocity({0, 2});
    if (how == "faults" && tick == 37)
      crate->GetContactList()->contact->GetManifold()->points[0].normalImpulse = -1e6F;
    recorder->step(1.0F / 60, 8, 3);
  }

  void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/) override {
    if (how == "quits" && now == 37) die();
  }

  std::string how;
  rwd::Tick now = 0;
  b2World world{{0, -10}};
  b2Body* crate = drop_crate(world, 0);
  std::optional<rwd::Rollback> ring;
  std::optional<rwd::Recorder> recorder;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "recover") return rwd::recover(words.at(1), words.at(2)) ? 0 : 1;
  Flight game;
  game.how = words[0];
  game.world.SetContactListener(&game);
  rwd::RecorderOptions options{.flush_interval = 1};
  if (game.how == "killed")
    options = {.flush_interval = std::stoi(words.at(3)), .keep_ticks = std::stoi(words.at(4))};
  if (const rwd::Tick window = std::stoi(words.at(2)); window > 0) {
    game.ring.emplace(game.world, game, rwd::RollbackOptions{.window_ticks = window});
    game.recorder.emplace(*game.ring, words[1], options);
  } else {
    game.recorder.emplace(game.world, words[1], options);
  }
  for (rwd::Tick tick = 0; game.recorder->status(); ++tick) {
    if (!game.ring) {
      game.update(tick);
    } else if (!game.ring->advance() || (tick % 7 == 6 && !game.ring->resimulate_from(tick - 3))) {
      break;
    }
    if (game.how != "killed") continue;
    std::printf("%d\n", static_cast<int>(tick + 1));
    std::fflush(stdout);
    if (tick == 100) {
      std::thread([delay = std::chrono::microseconds(std::stoi(words.at(5)))] {
        std::this_thread::sleep_for(delay);
        die();
      }).detach();
    }
  }
  return 1;
}
