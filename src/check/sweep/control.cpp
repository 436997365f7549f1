#include "check/sweep/control.h"

#include "base/limits.h"

namespace rwd {
namespace {

/// A control that only misses a little later has not met the expectation.
constexpr Tick extra_ticks = 10;

/// For what the length of a step causes, such as tunnelling.
Scenario with_finer_steps(Scenario scenario) {
  Settings& settings = scenario.scene.settings;
  settings.sub_steps = std::min(16 * settings.sub_steps, limits::sub_steps);
  settings.continuous = true;
  scenario.ticks += extra_ticks;
  return scenario;
}

/// Spawns and switches stay, since they make the bodies that an expectation may name.
Scenario left_alone(Scenario scenario) {
  std::erase_if(scenario.inputs, [](const TimedCommand& input) {
    return input.command.kind != CommandKind::SpawnBall && !input.scene;
  });
  scenario.ticks += extra_ticks;
  return scenario;
}

}  // namespace

const std::array<Control, 2>& controls() {
  static constexpr std::array<Control, 2> all{
      {{"finer_steps", with_finer_steps}, {"no_inputs", left_alone}}};
  return all;
}

}  // namespace rwd
