// Rolls back on every frame, with nothing but rwd::snapshot.

#include <cstdio>
#include <cstdlib>

#include <box2d/box2d.h>
#include <rwd/snapshot.h>

namespace {

struct Rain final : rwd::Game {
  void update(rwd::Tick tick) override {
    b2BodyDef def;
    def.type = tick == 0 ? b2_staticBody : b2_dynamicBody;
    def.position = {0.1F * static_cast<float>(tick % 3), tick == 0 ? 0.0F : 2.0F};
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.5F);
    if (tick % 20 == 0) world.CreateBody(&def)->CreateFixture(&box, 1);
    world.Step(1.0F / 60, 8, 3);
  }

  b2World world{{0, -10}};
};

void check(const auto& result) {
  if (result) return;
  std::puts(result.error().message.c_str());
  std::exit(1);
}

/// An empty world has less room for its tree and its moves than this snapshot needs.
rwd::Result<rwd::Changes> grow_arrays_by_restoring() {
  Rain crowded;
  const b2BodyDef def;
  const b2CircleShape point;
  for (int i = 0; i < 40; ++i) crowded.world.CreateBody(&def)->CreateFixture(&point, 0);
  Rain empty;
  return rwd::restore(empty.world, rwd::capture(crowded.world));
}

}  // namespace

int main() {
  Rain game;
  rwd::Rollback ring(game.world, game, {.window_ticks = 8});
  const rwd::Snapshot start = rwd::capture(game.world);
  for (int frame = 0; frame < 100; ++frame) {
    check(ring.advance());
    check(ring.sync_test(8));
  }
  const auto changes = rwd::restore(game.world, start);
  check(changes);
  check(grow_arrays_by_restoring());
  std::printf("undid %zu bodies\n", changes->bodies.destroyed.size());
}
