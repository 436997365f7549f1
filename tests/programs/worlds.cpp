// A program that knows nothing of Rewind. Its argument names how it keeps its worlds.

#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <thread>
#include <vector>

#include <dlfcn.h>

#include "drop.h"

extern bool g_blockSolve;

namespace {

b2World global_world({0, -10});

void play(int steps) { drop_crate(*std::make_unique<b2World>(b2Vec2(0, -10)), steps); }

/// The first thread ends the program at `crash_at`, if that is not 0.
void play_on_threads(int crash_at) {
  play(1);  // Box2D's first contact must not be raced for.
  std::vector<std::jthread> threads;
  threads.emplace_back([] { std::getchar(); });
  for (int i = 0; i < 16; ++i) {
    threads.emplace_back([=] {
      if (i == 0 && crash_at > 0) {
        play(crash_at);
        std::raise(SIGUSR1);
      }
      for (;;) play(i == 0 ? 1000 : 2);
    });
  }
}

void die_in_first_step() {
  struct Fatal final : b2ContactFilter {
    bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) override {
      return std::raise(SIGUSR1) == 0;
    }
  } fatal;
  global_world.SetContactFilter(&fatal);
  drop_crate(global_world, 1);
}

void play_inside_a_callback() {
  struct Dreamer final : b2ContactListener {
    void BeginContact(b2Contact* /*contact*/) override { play(7); }
  } dreamer;
  b2World world({0, -10});
  world.SetContactListener(&dreamer);
  drop_crate(world, 20);
}

/// Any call of the loader would take its lock, and clear its last error.
void play_beside_the_loader() {
  dlopen("no such library", RTLD_NOW);
  play(5);
  std::printf("%s\n", dlerror() != nullptr ? "the error is still there" : "the error is lost");
}

/// As a game does that frees a level's memory all at once.
void play_without_destructors() {
  alignas(b2World) static std::array<std::byte, sizeof(b2World)> arena;
  for (const int steps : {5, 9}) drop_crate(*new (arena.data()) b2World({0, -10}), steps);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view how = argv[1];
  const int count = argc > 2 ? std::stoi(argv[2]) : 0;
  if (how == "global") print_height(drop_crate(global_world, 70));
  if (how == "thread_local") {
    std::jthread([] {
      static thread_local b2World world({0, -10});
      print_height(drop_crate(world, 70));
    });
  }
  if (how == "many" || how == "crashes") {
    for (int i = 0; i < count; ++i) play(3);
  }
  if (how == "crashes") {
    drop_crate(global_world, 9);
    std::raise(SIGUSR1);
  }
  if (how == "threads") play_on_threads(count);
  if (how == "loader") play_beside_the_loader();
  if (how == "dies_in_first_step") die_in_first_step();
  if (how == "nested") play_inside_a_callback();
  if (how == "arena") play_without_destructors();
  if (how == "solver") {
    drop_crate(global_world, 40, [&](int step) {
      g_blockSolve = step < count;
      global_world.Step(1.0F / 60, 8, 3);
    });
  }
}
