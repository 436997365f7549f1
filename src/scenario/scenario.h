#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rwd/result.h"
#include "scenario/expectation.h"
#include "scenario/random_rule.h"
#include "schema/input.h"

namespace rwd {

/// One `[[input]]`.
struct TimedCommand {
  Tick tick = 0;
  Command command{};
  std::shared_ptr<const Scene> scene{};  ///< What a `switch_preset` switches to.
};

/// A scene and what happens to it.
struct Scenario {
  std::string name;
  std::uint64_t seed = 0;
  Tick ticks = 600;
  Scene scene;
  std::vector<TimedCommand> inputs;  ///< By tick, then in file order.
  std::vector<RandomRule> rules;     ///< In file order.
  std::vector<Expectation> expectations;
  std::vector<std::string> notes;  ///< Approximations that the user should hear of, once each.
  std::string level_path;          ///< The file that its `scene` key named, if any.
};

/// Reads a TOML file, a R.U.B.E. level, a dump or a preset's name. The result is safe to build.
[[nodiscard]] Result<Scenario> load_scenario(const std::string& source);

/// Replaces `input` with the scenario's input at `tick`. It depends on nothing but its arguments,
/// so ticks can be asked for in any order, and it reuses the memory of `input`.
void input_at(const Scenario& scenario, Tick tick, Input& input);

/// The other way round: appends the commands of one tick's input.
void append_commands(Tick tick, const Input& input, std::vector<TimedCommand>& inputs);

/// The scene whose ids and names the bodies have at a tick.
[[nodiscard]] const Scene& scene_at(const Scenario& scenario, Tick tick);

/// Fails with `bad_input` if the run ends before an expectation applies, which would then pass
/// unchecked. Ask once the number of ticks is final.
[[nodiscard]] Result<> check_expectations_are_reached(const Scenario& scenario);

/// Where a run stands when inputs are added to it.
struct RunSoFar {
  Tick tick = 0;  ///< No input may come before it.
  /// How many ids have been given out, if that is more than the scene has.
  std::size_t body_ids = 0;
  std::size_t joint_ids = 0;
};

/// Reads a file that holds only `[[input]]` tables. Names are those of the scene `in_force`, which
/// is empty for a run that has none.
[[nodiscard]] Result<std::vector<TimedCommand>> load_inputs(const std::string& path,
                                                            const Scene& in_force,
                                                            const RunSoFar& so_far = {});

/// A scenario file that needs no other, and loads back to the same scene and inputs bit for bit.
/// Fails if there are random rules (expand them into inputs first), if a `switch_preset` holds a
/// scene that its preset no longer gives, or if the scenario is one that would not load.
[[nodiscard]] Result<std::string> to_toml(const Scenario& scenario);

}  // namespace rwd
