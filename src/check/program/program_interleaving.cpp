#include "check/program/program_interleaving.h"

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include <sched.h>

#include "check/process/process.h"

namespace rwd {
namespace {

void set_variable(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  setenv(setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str(), 1);
}

void reverse_addresses() {
  // Each block then gets its own mapping, and mappings are placed downwards.
  set_variable("MALLOC_MMAP_THRESHOLD_=0");
  // A thread's own arena starts with room to spare, and so would seldom need a mapping.
  set_variable("MALLOC_ARENA_MAX=1");
}

void poison_memory() {
  // As floats, fresh memory is then 0.747 and freed memory -6.02, so a run differs and goes on.
  set_variable("MALLOC_PERTURB_=192");
  // The cache of each thread hands blocks out again as they are.
  set_variable(prepended("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"));
}

void keep_to_one_core(const std::string& library) {
  for (const std::string& setting : settings_to_preload(library)) set_variable(setting);
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

std::chrono::microseconds time_to_next_pause(std::chrono::microseconds ran, Random& random) {
  using std::chrono::microseconds;
  constexpr microseconds first(300);
  constexpr microseconds longest = std::chrono::milliseconds(100);
  return std::min(first + ran / 4, longest) * (50 + random.below(51)) / 100;
}

ImposedInterleaving::ImposedInterleaving(ProgramInterleaving interleaving, std::uint64_t seed,
                                         const ChildProcesses& programs,
                                         const std::string& one_core_path)
    : interleaving_(interleaving) {
  if (interleaving == ProgramInterleaving::Addresses) reverse_addresses();
  if (interleaving == ProgramInterleaving::Memory) poison_memory();
  if (interleaving == ProgramInterleaving::OneCore) keep_to_one_core(one_core_path);
  if (interleaving == ProgramInterleaving::Slow) {
    pauser_ = std::jthread([this, seed, &programs](const std::stop_token& stop) {
      pause_now_and_then(stop, seed, programs);
    });
  }
}

Facts ImposedInterleaving::facts() const {
  if (interleaving_ == ProgramInterleaving::OneCore) return {{"cores", usable_cores()}};
  if (interleaving_ == ProgramInterleaving::Slow) return {{"pauses", pauses_.load()}};
  return {};
}

/// Each pause is longer than a frame.
void ImposedInterleaving::pause_now_and_then(const std::stop_token& stop, std::uint64_t seed,
                                             const ChildProcesses& programs) {
  using std::chrono::microseconds;
  using std::chrono::milliseconds;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  Random random(seed);
  for (microseconds ran(0); !stop.stop_requested();) {
    const microseconds slice = time_to_next_pause(ran, random);
    sleeper.wait_for(lock, stop, slice, [] { return false; });
    if (programs.signal(SIGSTOP) == 0) continue;
    const milliseconds pause(20 + random.below(20));
    ran += slice;
    ++pauses_;
    paused_ = paused_.load() + pause;
    sleeper.wait_for(lock, stop, pause, [] { return false; });
    programs.signal(SIGCONT);
  }
}

}  // namespace rwd
