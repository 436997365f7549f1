// A game in C++11 that rolls back on every frame, and records. Usage: cxx11 RECORDING

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <box2d/box2d.h>
#include <rwd/c.h>

static_assert(__cplusplus == 201103L, "Linking rwd::c must not raise the game's standard.");

// NOLINTBEGIN(modernize-*)
namespace {

void check(rwd_error* error) {
  if (error == nullptr) return;
  std::puts(rwd_error_message(error));
  std::exit(1);
}

struct Rain {
  b2World world{{0, -10}};
  rwd_recorder* recorder = nullptr;
  uint32_t random = 1;
};

void update(void* user, rwd_tick tick) {
  Rain& rain = *static_cast<Rain*>(user);
  rain.random = rain.random * 1664525 + 1013904223;
  b2BodyDef def;
  def.type = tick == 0 ? b2_staticBody : b2_dynamicBody;
  def.position = {static_cast<float>(rain.random >> 28U) / 32, tick == 0 ? 0.0F : 2.0F};
  b2PolygonShape box;
  box.SetAsBox(0.5F, 0.5F);
  if (tick % 20 == 0) rain.world.CreateBody(&def)->CreateFixture(&box, 1);
  check(rwd_recorder_step(rain.recorder, 1.0F / 60, 8, 3));
}

void save(void* user, rwd_bytes* blob) {
  *blob = {&static_cast<Rain*>(user)->random, sizeof Rain::random};
}

void load(void* user, const void* blob, size_t size, const rwd_change* /*changes*/,
          size_t /*count*/) {
  std::memcpy(&static_cast<Rain*>(user)->random, blob, size);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::unique_ptr<Rain> rain(new Rain);
  const rwd_game game = {rain.get(), update, save, load};
  rwd_rollback* ring = nullptr;
  check(rwd_rollback_create(&rain->world, &game, nullptr, &ring));
  check(rwd_recorder_create_for_ring(ring, argv[1], nullptr, &rain->recorder));
  for (int frame = 0; frame < 100; ++frame) {
    check(rwd_rollback_advance(ring));
    check(rwd_rollback_sync_test(ring, 8));
  }
  check(rwd_recorder_close_at(rain->recorder, 100));
  check(rwd_recorder_free(rain->recorder));
  check(rwd_rollback_free(ring));
}
// NOLINTEND(modernize-*)
