#pragma once

#include "simulate/replay/simulation.h"
#include "simulate/scenario/random.h"
#include "verify/runs/interleaving.h"

namespace rwd {

/// A scenario under way, as an interleaving drives it. A new tick goes to the sink; one that is
/// simulated again must give the digest that it gave the first time.
class ScenarioRun {
 public:
  /// A run that never repeats a tick need not keep digests, and its memory then stays flat.
  ScenarioRun(const Scenario& what, TickSink& listener, RunCounters& counts,
              bool keep_digests = true);

  Result<> start(Result<Simulation> built);

  /// Steps up to `target`, or to the end if that comes first.
  Result<> advance_to(Tick target);

  void restore(const Keyframe& keyframe, RestoreMode mode = RestoreMode::Exact);
  void replace_world(Simulation other);

  /// A seeded tick a little way ahead.
  [[nodiscard]] Tick next_stop();

  [[nodiscard]] Tick tick() const { return simulation.tick(); }
  [[nodiscard]] Tick last_tick() const { return scenario.ticks; }
  [[nodiscard]] bool is_over() const { return tick() >= last_tick(); }
  [[nodiscard]] std::span<const std::uint64_t> digests() const { return digests_; }

  const Scenario& scenario;
  TickSink& sink;
  RunCounters& counters;
  Random random;
  Simulation simulation;

 private:
  Result<> step();

  bool keep_digests_;
  std::vector<std::uint64_t> digests_;
  Input input_;
  Keyframe keyframe_;
};

[[nodiscard]] Error simulated_twice(Tick tick);

}  // namespace rwd
