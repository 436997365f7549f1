#pragma once

// What the page's transport needs to know of a run's inputs.

#include "box2d2/state/patch.h"

namespace rwd {

/// Whether the slider marks the tick: it has a command, or the game edited its world.
[[nodiscard]] inline bool has_input(const Input& input) {
  return !input.commands.empty() || std::ranges::any_of(steps_of(input), [](const GameStep* step) {
    return !is_empty(step->edits);
  });
}

/// A game's ticks in a second, on average.
class StepRate {
 public:
  void add(const Input& input) {
    ++ticks_;
    for (const GameStep* step : steps_of(input)) seconds_ += step->arguments.time_step;
  }

  /// `otherwise` is for a scenario, whose inputs hold no time step.
  [[nodiscard]] float hz(float otherwise) const {
    return seconds_ > 1e-5 ? static_cast<float>(ticks_ / seconds_) : otherwise;
  }

 private:
  double ticks_ = 0;
  double seconds_ = 0;
};

}  // namespace rwd
