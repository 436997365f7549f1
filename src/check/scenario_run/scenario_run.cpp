#include "check/scenario_run/scenario_run.h"

#include "base/fail.h"
#include "check/scenario_run/expectations.h"

namespace rwd {

Facts RunCounters::facts() const {
  return {{"steps", steps},         {"restores", restores}, {"queries", queries},
          {"handovers", handovers}, {"worlds", worlds},     {"reordered", reordered}};
}

ScenarioRun::ScenarioRun(const Scenario& what, TickSink& listener, RunCounters& counts,
                         bool keep_digests)
    : scenario(what),
      sink(listener),
      counters(counts),
      random(what.seed, UINT64_MAX),  // A stream that no random rule uses.
      keep_digests_(keep_digests) {}

Result<> ScenarioRun::start(Result<Simulation> built) {
  RWD_TRY(built);
  replace_world(*std::move(built));
  digests_ = {simulation.digest()};
  note_unmet();
  RWD_TRY(simulation.capture(keyframe_));
  return sink.begin(keyframe_);
}

Result<> ScenarioRun::advance_to(Tick target) {
  while (tick() < target && !is_over()) RWD_TRY(step());
  return {};
}

Result<> ScenarioRun::step() {
  input_at(scenario, tick(), input_);
  ++counters.steps;
  RWD_LET(result, simulation.advance(input_));
  if (tick() < std::ssize(digests_))
    return digests_[tick()] == result.digest ? sink.busy() : simulated_twice(tick());
  if (keep_digests_) digests_.push_back(result.digest);
  note_unmet();
  return sink.step(input_, result, [this](const TakeState& take) -> Result<> {
    RWD_TRY(simulation.capture(keyframe_));
    return show_keyframe(keyframe_, take);
  });
}

void ScenarioRun::note_unmet() {
  if (counters.unmet) return;
  if (const Result<> met = check_expectations(scenario, simulation); !met) {
    counters.unmet = met.error();
    counters.unmet_tick = tick();
  }
}

void ScenarioRun::restore(const Keyframe& keyframe, RestoreMode mode) {
  ++counters.restores;
  simulation.restore(keyframe, mode);
}

void ScenarioRun::replace_world(Simulation other) {
  ++counters.worlds;
  simulation = std::move(other);
}

Tick ScenarioRun::next_stop() {
  // A short run still gets several stops.
  const auto most = static_cast<std::uint64_t>(std::clamp<Tick>(last_tick() / 3, 1, 100));
  return std::min(last_tick(), tick() + 1 + static_cast<Tick>(random.below(most)));
}

Error ScenarioRun::simulated_twice(Tick at) {
  counters.unrepeatable_tick = at;
  return with_facts(fail(Reason::Diverged, "tick {} was simulated twice and gave two results.", at),
                    {{"tick", at}});
}

Result<> continue_scenario(const Scenario& scenario, const Keyframe& from, TickSink& sink,
                           Keyframe* last) {
  RunCounters counters;
  ScenarioRun run(scenario, sink, counters, /*keep_digests=*/false);
  run.restore(from);
  RWD_TRY(run.advance_to(run.last_tick()));
  return last != nullptr ? run.simulation.capture(*last) : Result<>();
}

}  // namespace rwd
