#include "scenario_source.h"

#include "base/fail.h"
#include "base/limits.h"

#include "terminal.h"

namespace rwd::cli {

Option ScenarioSource::source_option() {
  return required(
      input_file("SCENARIO", source,
                 "A TOML file, a R.U.B.E. level, the output of b2World::Dump or a preset's name"));
}

Option ScenarioSource::ticks_option() {
  return number("--ticks", ticks, 1, limits::ticks,
                "How many ticks to run (default: the scenario's)");
}

Option ScenarioSource::seed_option() {
  return number("--seed", seed, 0, INT64_MAX,
                "The seed of the random rules (default: the scenario's)");
}

Option rollback_option(RunOptions& options) {
  return number("--rollback-ticks", options.rollback_ticks, 1, 1000,
                "How far the rollback interleaving goes back (default: 8)");
}

Option timeout_option(std::chrono::seconds& timeout) {
  return number("--timeout", timeout, 1, 1'000'000,
                "Seconds without progress after which a run has hung (default: 60)");
}

Result<Scenario> ScenarioSource::load(FileClaims& files) const {
  RWD_LET(scenario, load_scenario(source));
  RWD_TRY(files.reads(scenario.level_path));
  for (const std::string& note : scenario.notes) tell(note);
  if (ticks) scenario.ticks = *ticks;
  if (seed) scenario.seed = static_cast<std::uint64_t>(*seed);
  RWD_TRY(check_expectations_are_reached(scenario));
  return std::move(scenario);
}

}  // namespace rwd::cli
