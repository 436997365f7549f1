#include "check/scenario_run/rolled_back.h"

#include "base/fail.h"
#include "rwd/rollback.h"

namespace rwd {
namespace {

class ScenarioGame final : public Game {
 public:
  explicit ScenarioGame(ScenarioRun& run) : run_(run) {}

  /// A step that fails may destroy the world, and only an exception keeps the ring from saving
  /// that.
  void update(Tick tick) override {
    run_.simulation.skip_to(tick);
    if (const Result<> stepped = run_.advance_to(tick + 1); !stepped) throw Error(stepped.error());
  }

  void save(Buffer& blob) override { run_.simulation.world().save_own_part(blob); }

  void load(Bytes blob, const Changes& /*changes*/) override {
    ++run_.counters.restores;
    run_.simulation.world().load_own_part(blob);
  }

 private:
  ScenarioRun& run_;
};

bool switches_preset(const ScenarioRun& run) {
  Input input;
  input_at(run.scenario, run.tick(), input);
  return !input.scenes.empty();
}

Result<> roll_until_switch(ScenarioRun& run, Tick depth) {
  ScenarioGame game(run);
  Rollback ring(run.simulation.world().lend(), game,
                {.window_ticks = depth, .first_tick = run.tick()});
  try {
    while (!run.is_over() && !switches_preset(run)) {
      RWD_TRY(ring.resimulate_from(ring.oldest_tick()));
      RWD_TRY(ring.advance());
    }
  } catch (const Error& error) {
    return error;
  }
  return {};
}

}  // namespace

Result<> run_rollback(ScenarioRun& run, Tick depth) {
  while (!run.is_over()) {
    RWD_TRY(roll_until_switch(run, depth));
    // A switch makes a new world, which needs a new ring.
    RWD_TRY(run.advance_to(run.tick() + 1));
  }
  return {};
}

}  // namespace rwd
