#include <dlfcn.h>

#include "harness.h"

namespace rwd::bench {
namespace {

using RunScene = void(int scene);

RunScene* load_stepper(const std::string& maths) {
  const std::string path = RWD_BINARY_DIR "/bench/librwd-stepper-" + maths + ".so";
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(path + " is missing. `make bench` builds it.");
  return reinterpret_cast<RunScene*>(dlsym(library, "run_scene"));
}

/// Box2D with rwd_portable_math, against the same sources and flags without it.
void portable_math(benchmark::State& state, int scene) {
  RunScene* const plain = load_stepper("plain");
  RunScene* const portable = load_stepper("portable");
  compare(state, [&] { plain(scene); }, [&] { portable(scene); }, 1.03);
}

void in_many_turns(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(101)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(portable_math, pyramid, 0)->Apply(in_many_turns);
BENCHMARK_CAPTURE(portable_math, drum_and_joints, 1)->Apply(in_many_turns);
BENCHMARK_CAPTURE(portable_math, spinning_apart, 2)->Apply(in_many_turns);

}  // namespace
}  // namespace rwd::bench
