// A game with one bad habit of its user's choice. Usage: habits HABIT SEED [LOG]

#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <future>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "drop.h"

namespace {

struct Thruster {
  float push;
  std::array<char, 1000> fuel;
};

float first_by_address() {
  std::vector<std::unique_ptr<Thruster>> owned;
  std::set<const Thruster*> thrusters;
  for (int i = 0; i < 8; ++i) {
    owned.push_back(std::make_unique<Thruster>());
    owned.back()->push = static_cast<float>(i);
    thrusters.insert(owned.back().get());
  }
  return (*thrusters.begin())->push;
}

/// The block has just been freed, so it comes from the cache of the thread.
float never_initialised() {
  constexpr std::size_t size = 16 * sizeof(float);
  std::free(std::calloc(1, size));
  const std::unique_ptr<void, decltype(&std::free)> block(std::malloc(size), std::free);
  return static_cast<const volatile float*>(block.get())[8];  // NOLINT(clang-analyzer-*)
}

volatile std::sig_atomic_t was_stopped = 0;

/// Whether the clock jumped by more than a frame. A busy machine makes it jump too, so only a jump
/// after the program was stopped counts. The wait is in processor time, which no load can use up.
float had_long_frame() {
  using Clock = std::chrono::steady_clock;
  std::signal(SIGCONT, [](int /*signal*/) { was_stopped = 1; });
  const std::clock_t end = std::clock() + CLOCKS_PER_SEC / 3;
  for (Clock::time_point last = Clock::now(); std::clock() < end;) {
    const Clock::time_point now = Clock::now();
    if (now - std::exchange(last, now) > std::chrono::milliseconds(17) && was_stopped != 0)
      return 1;
  }
  return 0;
}

float on_a_worker(float (*work)()) { return std::async(std::launch::async, work).get(); }

/// Whether the program runs under `memory`.
bool is_disturbed() { return std::getenv("MALLOC_PERTURB_") != nullptr; }

float push_of(const std::string& habit) {
  if (habit == "worker") return on_a_worker(first_by_address);
  if (habit == "crash" && is_disturbed()) return 2;
  if (habit == "menu" && is_disturbed()) return NAN;
  if (habit == "again") return static_cast<float>(std::random_device()() % 1'000'000) / 1e5F;
  if (habit == "addresses") return first_by_address();
  if (habit == "memory") return never_initialised();
  if (habit == "one_core") return static_cast<float>(std::thread::hardware_concurrency());
  if (habit == "slow") return had_long_frame();
  return habit == "changed" ? 2 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  std::ofstream log;
  if (argc > 3) log.open(words[3]);
  log << "tick,body,x,y\n" << std::hexfloat;
  if (words[1] == "menu") {
    b2World menu({0, -10});
    drop_crate(menu, 5);
  }
  b2World world({0, -10});
  b2Body* crate = add_crate(world, {std::stof(words.at(2)), 0});
  for (int tick = 1; tick <= 20; ++tick) {
    if (tick == 10) crate->SetLinearVelocity({push_of(words[1]), 0});
    if (tick == 10 && words[1] == "hidden" && is_disturbed())
      crate->GetFixtureList()->SetFriction(1);
    if (tick == 15 && words[1] == "crash" && is_disturbed()) std::raise(SIGKILL);
    world.Step(1.0F / 60, 8, 3);
    log << tick << ",crate," << crate->GetPosition().x << ',' << crate->GetPosition().y << '\n'
        << std::flush;
  }
}
