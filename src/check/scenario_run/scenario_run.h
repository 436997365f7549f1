#pragma once

#include "box2d2/replay/simulation.h"
#include "check/scenario_run/tick_sink.h"
#include "scenario/random.h"
#include "scenario/scenario.h"

namespace rwd {

/// What a run really did, so that an interleaving cannot pass by doing nothing.
struct RunCounters {
  std::int64_t steps = 0;  ///< In all its worlds, repeats included.
  std::int64_t restores = 0;
  std::int64_t queries = 0;
  std::int64_t handovers = 0;
  std::int64_t worlds = 0;
  std::int64_t reordered = 0;  ///< Bodies that were created out of order.

  /// The tick that was simulated twice with two results, if one was.
  std::optional<Tick> unrepeatable_tick{};

  /// The first expectation that did not hold. The run goes on, so that its recording is whole.
  std::optional<Error> unmet{};
  Tick unmet_tick = 0;

  [[nodiscard]] Facts facts() const;
};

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

  /// The failure for a tick that gave two results.
  [[nodiscard]] Error simulated_twice(Tick at);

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
  void note_unmet();

  bool keep_digests_;
  std::vector<std::uint64_t> digests_;
  Input input_;
  Keyframe keyframe_;
};

/// Steps from a keyframe to the scenario's end. Captures the last tick into `last`, if there is
/// one.
Result<> continue_scenario(const Scenario& scenario, const Keyframe& from, TickSink& sink,
                           Keyframe* last = nullptr);

}  // namespace rwd
