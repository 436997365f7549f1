#include "check/scenario_run/interleaving.h"

#include <thread>

#include "base/fail.h"
#include "base/within_memory.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/keyframe_store.h"
#include "box2d2/state/validate.h"
#include "check/scenario_run/handover.h"
#include "check/scenario_run/rolled_back.h"
#include "file/codec.h"
#include "run/seek.h"

namespace rwd {
namespace {

Result<> run_tight(ScenarioRun& run) { return run.advance_to(run.last_tick()); }

void query_around_a_body(ScenarioRun& run) {
  const World& world = run.simulation.world();
  const std::vector<Pose> bodies(world.poses().begin(), world.poses().end());
  const Vec2 at = bodies.empty() ? Vec2() : bodies[run.random.below(bodies.size())].position;
  const Vec2 reach{run.random.between(0.5F, 6), run.random.between(0.5F, 6)};
  const Bounds box{{at.x - reach.x, at.y - reach.y}, {at.x + reach.x, at.y + reach.y}};
  static_cast<void>(run.simulation.pick(at));
  static_cast<void>(world.count_in_box(box));
  static_cast<void>(world.count_on_ray(box.upper, box.lower));
  run.counters.queries += 4;
}

Result<> run_frames(ScenarioRun& run) {
  while (!run.is_over()) {
    query_around_a_body(run);
    RWD_TRY(run.advance_to(run.tick() + static_cast<Tick>(run.random.below(5))));
  }
  return {};
}

Result<> keep_keyframe(const ScenarioRun& run, KeyframeStore<>& store) {
  RWD_TRY(run.simulation.capture(store.stage()));
  store.commit();
  return {};
}

/// Always from a keyframe, since restoring is what this is to test.
Result<SeekStats> seek_with(ScenarioRun& run, KeyframeStore<>& store, Tick target) {
  const Keyframe& keyframe = *store.at_or_before(target);
  const auto restore = [&] {
    run.restore(keyframe);
    return Result<>();
  };
  const auto step = [&]() -> Result<Tick> {
    RWD_TRY(run.advance_to(run.tick() + 1));
    return run.tick();
  };
  return seek_to(target, std::nullopt, keyframe.tick, restore, step);
}

Result<> run_scrub(ScenarioRun& run) {
  constexpr Tick window = 400;
  KeyframeStore store;
  while (!run.is_over()) {
    RWD_TRY(keep_keyframe(run, store));
    RWD_TRY(run.advance_to(run.next_stop()));
    const Tick present = run.tick();
    const Tick earliest = std::max<Tick>(0, present - window);
    store.forget_before(earliest);
    const Tick back = earliest + static_cast<Tick>(run.random.below(present - earliest));
    for (const Tick target :
         {back, back + static_cast<Tick>(run.random.below(present - back)), present}) {
      RWD_TRY(seek_with(run, store, target));
    }
  }
  return {};
}

Result<> run_reload(ScenarioRun& run) {
  while (!run.is_over()) {
    Buffer bytes;
    {
      Keyframe saved;
      RWD_TRY(run.simulation.capture(saved));
      RWD_TRY(encode(saved, bytes));
    }
    run.replace_world(Simulation());
    Keyframe loaded;
    RWD_TRY(decode(bytes, loaded));
    RWD_TRY(validate(loaded.state));
    run.restore(loaded);
    ++run.counters.handovers;
    RWD_TRY(run.advance_to(run.next_stop()));
  }
  return {};
}

/// Other processes send back no worlds to check, so this plays the scenario once more.
Result<> check_expectations_here(ScenarioRun& run) {
  if (run.scenario.expectations.empty()) return {};
  DigestSink sink([&](Tick, Tick) { return run.sink.busy(); });
  RunCounters counters;
  RWD_TRY(run_scenario(run.scenario, {}, sink, counters));
  run.counters.unmet = counters.unmet;
  run.counters.unmet_tick = counters.unmet_tick;
  return {};
}

Result<> run_process(ScenarioRun& run) {
  Keyframe keyframe;
  RWD_TRY(run.simulation.capture(keyframe));
  while (!run.is_over()) {
    // Only the end of a stretch comes back as a keyframe.
    const Tick stop = run.next_stop();
    Tick end = keyframe.tick + 1;
    while (end < stop && !run.sink.wants_keyframe(end)) ++end;
    ++run.counters.handovers;
    ++run.counters.restores;
    ++run.counters.worlds;
    run.counters.steps += end - keyframe.tick;
    RWD_TRY(hand_over(run.scenario, keyframe, end, run.sink));

    run.simulation.restore(keyframe);
  }
  return check_expectations_here(run);
}

Result<> check_same_digests(ScenarioRun& run, std::span<const std::uint64_t> copy) {
  const auto differing = std::ranges::mismatch(run.digests(), copy).in2;
  return differing == copy.end() ? Result<>() : run.simulated_twice(differing - copy.begin());
}

Result<> run_alternate(ScenarioRun& run) {
  // The twin lags, so the two worlds are never in the same state.
  constexpr Tick lag = 5;
  DigestSink sink;
  ScenarioRun twin(run.scenario, sink, run.counters);
  RWD_TRY(twin.start(Simulation::start(run.scenario.scene)));
  for (Tick tick = 1; !twin.is_over(); ++tick) {
    RWD_TRY(run.advance_to(tick));
    RWD_TRY(twin.advance_to(tick - lag));
  }
  return check_same_digests(run, twin.digests());
}

Result<> run_threads(ScenarioRun& run) {
  struct Copy {
    RunCounters counters;
    Result<> result;
    std::vector<std::uint64_t> digests;
  };
  std::array<Copy, 3> copies;

  std::vector<std::jthread> threads;
  threads.reserve(copies.size());
  for (Copy& copy : copies) {
    threads.emplace_back([&](const std::stop_token& stop) {
      DigestSink sink([&](Tick, Tick) {
        return stop.stop_requested() ? Error{Reason::Interrupted} : Result<>();
      });

      copy.result =
          within_memory([&] { return run_scenario(run.scenario, {}, sink, copy.counters); });
      copy.digests = std::move(sink.digests);
    });
  }

  RWD_TRY(run_tight(run));
  for (std::jthread& thread : threads) thread.join();
  for (const Copy& copy : copies) {
    run.counters.steps += copy.counters.steps;
    run.counters.worlds += copy.counters.worlds;
    RWD_TRY(copy.result);
    RWD_TRY(check_same_digests(run, copy.digests));
  }
  return {};
}

Result<> run_teleport(ScenarioRun& run) {
  for (Keyframe keyframe; !run.is_over();) {
    RWD_TRY(run.simulation.capture(keyframe));
    run.restore(keyframe, RestoreMode::Teleport);
    RWD_TRY(run.advance_to(run.tick() + 1));
  }
  return {};
}

/// A world that has played the start of the scenario, and was then emptied and built again.
Result<Simulation> used_world(const Scenario& scenario, TickSink& sink, RunCounters& counters) {
  RWD_LET(world, World::build(scenario.scene));
  Input input;
  for (Tick tick = 0; tick < std::min<Tick>(scenario.ticks, 120); ++tick, ++counters.steps) {
    input_at(scenario, tick, input);
    RWD_TRY(world.advance(input));
    RWD_TRY(sink.busy());
  }
  RWD_TRY(world.rebuild(scenario.scene));
  ++counters.restores;
  return Simulation(std::move(world));
}

}  // namespace

std::vector<Interleaving> exact_interleavings() {
  std::vector<Interleaving> all;
  for (std::size_t i = 0; static_cast<Interleaving>(i) != Interleaving::Teleport; ++i)
    all.push_back(static_cast<Interleaving>(i));
  return all;
}

Result<> run_scenario(const Scenario& scenario, const RunOptions& options, TickSink& sink,
                      RunCounters& counters) {
  const Interleaving kind = options.interleaving;
  ScenarioRun run(scenario, sink, counters, /*keep_digests=*/kind != Interleaving::Tight);
  if (kind == Interleaving::Reuse) {
    RWD_TRY(run.start(used_world(scenario, sink, counters)));
  } else {
    RWD_TRY(run.start(Simulation::start(scenario.scene, kind == Interleaving::Reorder
                                                            ? BuildOrder::Reversed
                                                            : BuildOrder::Listed)));
  }
  if (kind == Interleaving::Reorder) counters.reordered = std::ssize(scenario.scene.bodies);
  switch (kind) {
    case Interleaving::Frames:
      return run_frames(run);
    case Interleaving::Scrub:
      return run_scrub(run);
    case Interleaving::Rollback:
      return run_rollback(run, options.rollback_ticks);
    case Interleaving::Reload:
      return run_reload(run);
    case Interleaving::Process:
      return run_process(run);
    case Interleaving::Alternate:
      return run_alternate(run);
    case Interleaving::Threads:
      return run_threads(run);
    case Interleaving::Teleport:
      return run_teleport(run);
    default:
      return run_tight(run);
  }
}

}  // namespace rwd
