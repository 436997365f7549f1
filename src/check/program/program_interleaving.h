#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <string_view>
#include <thread>

#include "rwd/result.h"
#include "scenario/random.h"
#include "check/process/child_processes.h"

namespace rwd {

/// A program's interleaving: the one thing in which its run differs from the reference run.
enum class Circumstance : std::uint8_t { Again, Addresses, Memory, OneCore, Slow };

inline constexpr std::array<std::string_view, 5> circumstance_names{"again", "addresses", "memory",
                                                                    "one_core", "slow"};

[[nodiscard]] constexpr std::string_view name_of(Circumstance circumstance) {
  return circumstance_names.at(static_cast<std::size_t>(circumstance));
}

/// How many processors this process may use.
[[nodiscard]] int usable_cores();

/// How long `slow` lets a program go on after it `ran` that long. The time starts short, for the
/// shortest program, and stops growing, for a game that loads at length and then steps briefly.
[[nodiscard]] std::chrono::microseconds time_to_next_pause(std::chrono::microseconds ran,
                                                           Random& random);

/// Brings a circumstance about for the programs that this process starts from now on. It changes
/// the process for good, so it belongs in a worker.
class ImposedCircumstance {
 public:
  ImposedCircumstance(Circumstance circumstance, std::uint64_t seed, const Offspring& programs,
                      const std::string& one_core_path);

  /// How long the programs have been kept waiting.
  [[nodiscard]] std::chrono::milliseconds paused() const { return paused_; }

  /// Whether it was to pause the programs, and never could.
  [[nodiscard]] bool has_missed() const {
    return circumstance_ == Circumstance::Slow && pauses_ == 0;
  }

  /// What was really done, so that a run cannot pass by having been left alone.
  [[nodiscard]] Facts facts() const;

 private:
  void pause_now_and_then(const std::stop_token& stop, std::uint64_t seed,
                          const Offspring& programs);

  Circumstance circumstance_;
  std::atomic<std::chrono::milliseconds> paused_{};
  std::atomic<int> pauses_ = 0;
  std::jthread pauser_;
};

}  // namespace rwd
