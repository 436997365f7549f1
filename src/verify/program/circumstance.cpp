#include "verify/program/circumstance.h"

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include <sched.h>

#include "simulate/scenario/random.h"
#include "verify/process/process.h"

namespace rwd {
namespace {

void poison_memory() {
  // As floats, fresh memory is then 0.747 and freed memory -6.02, so a run differs and goes on.
  setenv("MALLOC_PERTURB_", "192", 1);
  // The cache of each thread hands blocks out again as they are.
  setenv("GLIBC_TUNABLES", prepended("glibc.malloc.tcache_count=0", "GLIBC_TUNABLES").c_str(), 1);
}

void keep_to_one_core() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace

std::string_view usual_cause(Circumstance circumstance) {
  constexpr std::array causes{
      "The same command gave another run. That is usually a clock, a random generator that is not "
      "seeded, or a race between threads.",
      "Heap addresses came in another order. That is usually a container that is ordered or hashed "
      "by pointer: key it by an id.",
      "Fresh and freed memory held other bytes. That is usually a value that is never initialised, "
      "or one that is used after it was freed.",
      "The program had one processor. That is usually work that is split by the number of threads: "
      "split it into a fixed number of parts, and combine them in order.",
      "The program was paused now and then. That is usually a time step, or a number of steps, "
      "that is taken from the clock: use a fixed step, and count ticks."};
  return causes.at(static_cast<std::size_t>(circumstance));
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

ImposedCircumstance::ImposedCircumstance(Circumstance circumstance, std::uint64_t seed,
                                         const Offspring& programs)
    : circumstance_(circumstance) {
  // Each block then gets its own mapping, and mappings are placed downwards.
  if (circumstance == Circumstance::Addresses) setenv("MALLOC_MMAP_THRESHOLD_", "0", 1);
  if (circumstance == Circumstance::Memory) poison_memory();
  if (circumstance == Circumstance::OneCore) keep_to_one_core();
  if (circumstance == Circumstance::Slow) {
    pauser_ = std::jthread([this, seed, &programs](const std::stop_token& stop) {
      pause_now_and_then(stop, seed, programs);
    });
  }
}

Facts ImposedCircumstance::facts() const {
  if (circumstance_ == Circumstance::OneCore) return {{"cores", usable_cores()}};
  if (circumstance_ == Circumstance::Slow) return {{"pauses", pauses_.load()}};
  return {};
}

/// Each pause is longer than a frame. The time between them grows, so that the shortest program is
/// paused, and a long one is hardly delayed.
void ImposedCircumstance::pause_now_and_then(const std::stop_token& stop, std::uint64_t seed,
                                             const Offspring& programs) {
  using std::chrono::microseconds;
  using std::chrono::milliseconds;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  Random random(seed);
  for (microseconds ran(0); !stop.stop_requested();) {
    const microseconds slice = (microseconds(300) + ran / 4) * (50 + random.below(100)) / 100;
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
