#include "run/patch.h"

namespace rwd {

std::vector<const GameStep*> steps_of(const Input& input) {
  if (!input.game) return {};
  std::vector<const GameStep*> steps{&*input.game};
  for (const GameStep& step : input.later_steps) steps.push_back(&step);
  return steps;
}

bool has_input(const Input& input) {
  return !input.commands.empty() || std::ranges::any_of(steps_of(input), [](const GameStep* step) {
    return !is_empty(step->edits);
  });
}

double seconds_in(const Input& input) {
  double seconds = 0;
  for (const GameStep* step : steps_of(input)) seconds += step->arguments.time_step;
  return seconds;
}

}  // namespace rwd
