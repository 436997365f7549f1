// Knows nothing of Box2D. Loads the plug-ins that its arguments name, as Python loads its modules,
// and steps them in turn.

#include <cstdio>
#include <span>
#include <vector>

#include <dlfcn.h>

int main(int argc, char** argv) {
  struct Game {
    void* plug_in;
    void* world;
  };
  std::vector<Game> games;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    void* const plug_in = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (plug_in == nullptr) {
      std::puts(dlerror());
      return 1;
    }
    games.push_back({plug_in, reinterpret_cast<void* (*)()>(dlsym(plug_in, "start_game"))()});
  }
  const auto call_each = [&](const char* name) {
    for (const Game& game : games)
      reinterpret_cast<void (*)(void*)>(dlsym(game.plug_in, name))(game.world);
  };
  for (int step = 0; step < 30; ++step) call_each("step_game");
  call_each("end_game");
}
