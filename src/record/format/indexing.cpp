#include "record/format/indexing.h"

#include <cmath>

#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/base/limits.h"
#include "snapshot/state/patch.h"

namespace rwd {
namespace {

Result<> check_step_arguments(const StepArguments& arguments) {
  if (std::max(arguments.velocity_iterations, arguments.position_iterations) > limits::iterations) {
    return fail(Reason::Limit, "a step asks for more than the limit of {} iterations",
                limits::iterations);
  }
  if (std::isfinite(arguments.time_step)) return {};
  return fail(Reason::Damaged, "the time step is {}", arguments.time_step);
}

}  // namespace

Index start_index(const Header& header) {
  return {.last_tick = header.first_tick,
          .chain = extend_chain(0, header.first_digest),
          .census = header.census};
}

void add_to_index(Index& index, const TickBlock& block, std::uint64_t offset) {
  index.blocks.push_back({block.first_tick, offset});
  index.last_tick += std::ssize(block.digests);
  index.census = block.census;
  for (const std::uint64_t digest : block.digests) index.chain = extend_chain(index.chain, digest);
  for (const auto& [tick, input, ignored, state_hash, hashes] : block.inputs) {
    index.commands += input.commands.size();
    if (std::ranges::any_of(steps_of(input),
                            [](const GameStep* step) { return !step->edits.writes.empty(); }))
      ++index.commands;
    index.ignored += ignored;
    if (input.game && input.game->follows_restore) ++index.restores;
    if (!input.scenes.empty()) index.switches.push_back(tick);
  }
}

Result<> check_steps(const Input& input) {
  if (std::ssize(input.later_steps) > limits::steps_in_update)
    return fail(Reason::Limit, "an update makes more than the limit of {} steps",
                limits::steps_in_update);
  for (const GameStep* step : steps_of(input)) RWD_TRY(check_step_arguments(step->arguments));
  return {};
}

Result<> check_tick(Tick tick) {
  if (tick >= 0 && tick <= limits::ticks) return {};
  return fail(Reason::Limit, "tick {} is outside the limits of 0 to {}", tick, limits::ticks);
}

}  // namespace rwd
