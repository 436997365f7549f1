// Takes the place of b2World::Step in a program that knows nothing of Rewind, and in its children.
//
// Whatever this library needed would come first in the program's search for symbols, and replace
// the Box2D, zstd or libstdc++ of a plug-in. So it needs only the C library. The recorder is a
// second library, loaded privately, and only beside a Box2D that it can record.

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "check/program/preload_protocol.h"

#include "real_box2d.h"

namespace rwd::preload {
namespace {

using Text = std::array<char, PATH_MAX>;

template <class... Values>
Text printed(const char* format, Values... values) {
  Text text{};
  if (std::snprintf(text.data(), text.size(), format, values...) < 0) text = {};
  return text;
}

struct Environment {
  Text folder;
  Text orders;
};

const Environment& environment() {
  static Environment values;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    const auto value_of = [](const char* name) {
      const char* value = std::getenv(name);
      return printed("%s", value != nullptr ? value : "");
    };
    values = {value_of(folder_variable), value_of(orders_variable)};
  });
  return values;
}

/// b2_version lags: it says 2.4.0 in 2.4.1, and 2.4.1 in 2.4.2. So those two are known by a
/// function that each was the first to have.
Text version_of(const RealBox2d& box2d) {
  const auto* numbers = static_cast<const int*>(symbol_of(box2d, "b2_version"));
  if (numbers == nullptr) return printed("%s", "of an unknown version");
  if (numbers[0] == 2 && numbers[1] == 4 && numbers[2] <= 1) {
    if (symbol_of(box2d, "_ZN14b2PolygonShape3SetERK6b2Hull") != nullptr)
      return printed("%s", "2.4.2");
    if (symbol_of(box2d, "_ZN15b2DistanceJoint12SetMinLengthEf") != nullptr)
      return printed("%s", "2.4.1");
  }
  return printed("%d.%d.%d", numbers[0], numbers[1], numbers[2]);
}

Text recorder_path() {
  Dl_info own{};
  dladdr(reinterpret_cast<const void*>(&recorder_path), &own);
  const auto folder_size = std::strlen(own.dli_fname) - std::strlen(preload_name);
  return printed("%.*s%s", static_cast<int>(folder_size), own.dli_fname, recorder_name);
}

constinit std::atomic<const RecorderModule*> recorder = nullptr;
constinit std::atomic<StepFunction*> recorded_step = nullptr;  // Set after `recorder`.
constinit std::atomic<StepFunction*> refused_step = nullptr;

/// Returns why this Box2D cannot be recorded, or an empty text. Threads may call it at once, and
/// each then loads the same recorder. A lock could deadlock with the loader's own.
Text load_recorder(const RealBox2d& box2d) {
  const char* path = path_of(box2d);
  const Text version = version_of(box2d);
  StepFunction* const recorded = recorded_step;
  if ((recorded != nullptr && recorded != box2d.step) || !is_shared_with_recorder(box2d)) {
    return printed(
        "the program loads its own Box2D %s after it has started, in %s. Only a shared "
        "library of Box2D can be recorded.",
        version.data(), path);
  }
  if (std::strcmp(version.data(), "2.4.1") != 0 && std::strcmp(version.data(), "2.4.2") != 0)
    return printed("%s is Box2D %s, and only 2.4.1 and 2.4.2 can be recorded.", path,
                   version.data());
  void* const library = dlopen(recorder_path().data(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    return printed("the recorder cannot be loaded beside Box2D %s in %s: %s", version.data(), path,
                   dlerror());
  }
  const auto* module = static_cast<const RecorderModule*>(dlsym(library, module_symbol));
  if (const char* difference =
          module->start(version.data(), environment().folder.data(), environment().orders.data())) {
    return printed(
        "%s is not the Box2D that this rewind-cli was built on: %s. Configure the game's own CMake "
        "project with -DRWD_BUILD_TOOLS=ON, and use the rewind-cli that it builds.",
        path, difference);
  }
  recorder = module;
  recorded_step = box2d.step;
  return {};
}

/// Out of line, to keep its buffers off the stack of every step.
[[gnu::noinline]] bool load_recorder_or_refuse(const RealBox2d& box2d) {
  const Text refusal = load_recorder(box2d);
  if (refusal[0] == '\0') return true;
  refused_step = box2d.step;
  [[maybe_unused]] const int made =
      symlink(refusal.data(), printed("%s/%s", environment().folder.data(), refusal_name).data());
  return false;
}

bool has_orders() { return environment().folder[0] != '\0'; }

bool is_recorded(const RealBox2d& box2d) {
  return box2d.step == recorded_step ||
         (box2d.step != refused_step && has_orders() && load_recorder_or_refuse(box2d));
}

void note_exit(int status) {
  if (!has_orders()) return;
  const Text path = printed("%s/%d%s", environment().folder.data(), getpid(), status_suffix);
  std::array<char, 4> number{};
  std::snprintf(number.data(), number.size(), "%d", status & 0xff);
  if (unlink(path.data()) == 0) {
    [[maybe_unused]] const int made = symlink(number.data(), path.data());
  }
}

/// Later the program may have cleared its environment, or hold locks of its own. A refusal waits
/// for the first step, which may never come.
[[gnu::constructor]] void prepare_at_load() {
  // Unlike atexit's, this handler runs after every library's destructors, which may crash too.
  on_exit([](int status, void* /*unused*/) { note_exit(status); }, nullptr);
  at_quick_exit([] { note_exit(0); });
  const RealBox2d box2d = global_box2d();
  if (has_orders() && box2d.step != nullptr) load_recorder(box2d);
  dlerror();  // A look-up that failed here is not the program's.
}

void end_recording(const b2World* world) {
  if (const RecorderModule* module = recorder) module->end(world);
}

}  // namespace

// Exported under the names of Box2D's own. Each leaves errno as it found it.
// NOLINTBEGIN(misc-use-internal-linkage)
void construct_world(b2World* world, const b2Vec2* gravity) asm("_ZN7b2WorldC2ERK6b2Vec2");
void destroy_world(b2World* world) asm("_ZN7b2WorldD2Ev");
void step_world(b2World* world, float time_step, int velocity_iterations,
                int position_iterations) asm("_ZN7b2World4StepEfii");
[[gnu::alias("_ZN7b2WorldC2ERK6b2Vec2")]] void construct_whole_world(
    b2World* world, const b2Vec2* gravity) asm("_ZN7b2WorldC1ERK6b2Vec2");
[[gnu::alias("_ZN7b2WorldD2Ev")]] void destroy_whole_world(b2World* world) asm("_ZN7b2WorldD1Ev");

void construct_world(b2World* world, const b2Vec2* gravity) {
  const int saved_errno = errno;
  // A program that frees a whole level's memory at once never destroyed the world that was here.
  end_recording(world);
  choose_box2d_for(world, __builtin_return_address(0)).construct(world, gravity);
  errno = saved_errno;
}

void destroy_world(b2World* world) {
  const int saved_errno = errno;
  end_recording(world);
  box2d_of(world, __builtin_return_address(0)).destroy(world);
  forget_box2d_of(world);
  errno = saved_errno;
}

void step_world(b2World* world, float time_step, int velocity_iterations, int position_iterations) {
  const int saved_errno = errno;
  const RealBox2d box2d = box2d_of(world, __builtin_return_address(0));
  if (is_recorded(box2d)) {
    recorder.load()->step(box2d.step, world, time_step, velocity_iterations, position_iterations);
  } else {
    box2d.step(world, time_step, velocity_iterations, position_iterations);
  }
  errno = saved_errno;
}

// The ways to exit that run no handlers.
[[noreturn]] void exit_at_once(int status) asm("_exit");
[[noreturn, gnu::alias("_exit")]] void exit_at_once_in_c(int status) asm("_Exit");

void exit_at_once(int status) {
  note_exit(status);
  while (true) syscall(SYS_exit_group, status);
}
// NOLINTEND(misc-use-internal-linkage)

}  // namespace rwd::preload
