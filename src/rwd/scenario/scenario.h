#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rwd/core/result.h"
#include "rwd/schema/input.h"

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
  std::vector<std::string> notes;    ///< Approximations that the user should hear of, once each.
};

/// Reads a TOML file, a R.U.B.E. `.json` or a preset's name. The result is safe to build.
[[nodiscard]] Result<Scenario> load_scenario(const std::string& source);

/// Replaces `input` with the scenario's input at `tick`. It depends on nothing but its arguments,
/// so ticks can be asked for in any order, and it reuses the memory of `input`.
void input_at(const Scenario& scenario, Tick tick, Input& input);

}  // namespace rwd
