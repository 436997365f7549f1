#pragma once

#include <array>
#include <string_view>

#include "check/scenario_run/scenario_run.h"

namespace rwd {

/// A way of mixing engine calls with the same inputs. docs/ci.md describes each.
enum class Interleaving : std::uint8_t {
  // These must all give one chain.
  Tight,
  Frames,
  Scrub,
  Rollback,
  Reload,
  Process,
  Alternate,
  Threads,
  // These imitate mistakes.
  Teleport,
  Reuse,
  Reorder,
};

inline constexpr std::array<std::string_view, 11> interleaving_names{
    "tight",     "frames",  "scrub",    "rollback", "reload", "process",
    "alternate", "threads", "teleport", "reuse",    "reorder"};

[[nodiscard]] constexpr std::string_view name_of(Interleaving interleaving) {
  return interleaving_names.at(static_cast<std::size_t>(interleaving));
}

/// What `all` stands for.
[[nodiscard]] std::vector<Interleaving> exact_interleavings();

struct RunOptions {
  Interleaving interleaving = Interleaving::Tight;
  Tick rollback_ticks = 8;
};

/// Fails with `diverged` if a tick that is simulated twice gives two results.
Result<> run_scenario(const Scenario& scenario, const RunOptions& options, TickSink& sink,
                      RunCounters& counters);

}  // namespace rwd
