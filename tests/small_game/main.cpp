// Rolls back on every frame, with nothing but rwd::snapshot.

#include <cstdio>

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

}  // namespace

int main() {
  Rain game;
  rwd::Rollback ring(game.world, game, 8);
  const rwd::Snapshot start = rwd::capture(game.world);
  for (int frame = 0; frame < 100; ++frame) {
    if (!ring.advance() || !ring.sync_test(8)) return 1;
  }
  const auto changes = rwd::restore(game.world, start);
  if (!changes) return 1;
  std::printf("undid %zu bodies\n", changes->bodies.destroyed.size());
}
