#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <string_view>
#include <thread>

#include "check/process/child_processes.h"
#include "rwd/result.h"
#include "scenario/random.h"

namespace rwd {

/// A program's interleaving: the one thing in which its run differs from the reference run.
enum class ProgramInterleaving : std::uint8_t { Again, Addresses, Memory, OneCore, Slow };

inline constexpr std::array<std::string_view, 5> program_interleaving_names{
    "again", "addresses", "memory", "one_core", "slow"};

[[nodiscard]] constexpr std::string_view name_of(ProgramInterleaving interleaving) {
  return program_interleaving_names.at(static_cast<std::size_t>(interleaving));
}

/// How many processors this process may use.
[[nodiscard]] int usable_cores();

/// How long `slow` lets a program go on after it `ran` that long. The time starts short, for the
/// shortest program, and stops growing, for a game that loads at length and then steps briefly.
[[nodiscard]] std::chrono::microseconds time_to_next_pause(std::chrono::microseconds ran,
                                                           Random& random);

/// Brings a interleaving about for the programs that this process starts from now on. It changes
/// the process for good, so it belongs in a worker.
class ImposedInterleaving {
 public:
  ImposedInterleaving(ProgramInterleaving interleaving, std::uint64_t seed,
                      const ChildProcesses& programs, const std::string& one_core_path);

  /// How long the programs have been kept waiting.
  [[nodiscard]] std::chrono::milliseconds paused() const { return paused_; }

  /// Whether it was to pause the programs, and never could.
  [[nodiscard]] bool has_missed() const {
    return interleaving_ == ProgramInterleaving::Slow && pauses_ == 0;
  }

  /// What was really done, so that a run cannot pass by having been left alone.
  [[nodiscard]] Facts facts() const;

 private:
  void pause_now_and_then(const std::stop_token& stop, std::uint64_t seed,
                          const ChildProcesses& programs);

  ProgramInterleaving interleaving_;
  std::atomic<std::chrono::milliseconds> paused_{};
  std::atomic<int> pauses_ = 0;
  std::jthread pauser_;
};

}  // namespace rwd
