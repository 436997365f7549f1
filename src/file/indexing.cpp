#include "file/indexing.h"

#include <cmath>

#include "base/fail.h"
#include "base/hash.h"
#include "base/limits.h"
#include "box2d2/state/patch.h"
#include "file/framing.h"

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

/// `sign` is 1, or -1 to take the block's inputs off again.
void count_inputs(Index& index, const TickBlock& block, int sign) {
  const auto add = [&](std::uint64_t& total, std::uint64_t count) {
    total = sign > 0 ? total + count : total - count;
  };
  for (const auto& [tick, input, ignored, state_hash, hashes] : block.inputs) {
    const auto count_if_any = [steps = steps_of(input)](auto holds) {
      return std::ranges::any_of(steps, holds) ? 1 : 0;
    };
    add(index.commands, input.commands.size());
    add(index.commands, count_if_any([](auto* step) { return !step->edits.writes.empty(); }));
    add(index.ignored, ignored);
    add(index.restores, count_if_any([](auto* step) { return step->follows_restore; }));
    add(index.corrected, count_if_any([](auto* step) { return step->correction.has_value(); }));
  }
}

/// Returns it, as far as the index had it.
Result<TickBlock> drop_last_block(Index& index, const File& file) {
  TickBlock block;
  RWD_TRY(read_table(file, index.blocks.back().offset, ChunkKind::Ticks, block));
  cut_block(block, index.last_tick);
  count_inputs(index, block, -1);
  index.blocks.pop_back();
  index.chain = block.chain;
  index.last_tick = block.first_tick;
  if (!index.gaps.empty() && index.gaps.back().last == block.first_tick) {
    index.last_tick = index.gaps.back().first - 1;
    index.gaps.pop_back();
  }
  std::erase_if(index.switches, [&](Tick tick) { return tick >= block.first_tick; });
  return block;
}

void add_ticks(Index& index, const TickBlock& block, std::uint64_t offset) {
  index.census = block.census;
  if (block.digests.empty()) return;
  if (block.first_tick > index.last_tick)
    index.gaps.push_back({index.last_tick + 1, block.first_tick});
  index.blocks.push_back({block.first_tick, offset});
  index.last_tick = block.first_tick + std::ssize(block.digests);
  for (const std::uint64_t digest : block.digests) index.chain = extend_chain(index.chain, digest);
  count_inputs(index, block, 1);
  for (const TimedInput& timed : block.inputs)
    if (!timed.input.scenes.empty()) index.switches.push_back(timed.tick);
}

/// Returns how many of its ticks they had.
Tick remove_range(std::vector<TickRange>& ranges, TickRange gone) {
  Tick count = 0;
  for (std::size_t i = ranges.size(); i-- > 0;) {
    const TickRange range = ranges[i];
    if (range.last < gone.first) break;
    if (range.first > gone.last) continue;
    count += std::min(range.last, gone.last) - std::max(range.first, gone.first) + 1;
    auto place = ranges.erase(ranges.begin() + static_cast<std::ptrdiff_t>(i));
    if (range.last > gone.last) place = ranges.insert(place, {gone.last + 1, range.last});
    if (range.first < gone.first) ranges.insert(place, {range.first, gone.first - 1});
  }
  return count;
}

}  // namespace

Index start_index(const Header& header) {
  return {.last_tick = header.first_tick,
          .chain = extend_chain(0, header.first_digest),
          .census = header.census};
}

void add_to_index(Index& index, const TickBlock& block, std::uint64_t offset) {
  index.unfinished_step = 0;
  std::vector<TickRange>& unconfirmed = index.unconfirmed;
  remove_range(unconfirmed, block.confirmed);
  add_ticks(index, block, offset);
  if (block.unconfirmed == 0) return;
  const Tick first = index.last_tick - block.unconfirmed + 1;
  if (unconfirmed.empty() || unconfirmed.back().last + 1 != first) unconfirmed.push_back({first});
  unconfirmed.back().last = index.last_tick;
}

Tick count_steps(const Index& index) {
  return index.last_tick - index.keyframes.at(0).tick - count_ticks(index.gaps);
}

Result<> take_back(Index& index, Tick last, const File& file) {
  const Tick steps_before = count_steps(index);
  while (index.last_tick > last && !index.blocks.empty()) {
    const std::uint64_t offset = index.blocks.back().offset;
    RWD_LET(block, drop_last_block(index, file));
    if (block.first_tick >= last) continue;
    cut_block(block, last);
    add_ticks(index, block, offset);
  }
  const Tick guesses = remove_range(index.unconfirmed, {index.last_tick + 1, limits::ticks});
  index.taken_back += steps_before - count_steps(index) - guesses;
  while (index.keyframes.back().tick > index.last_tick) index.keyframes.pop_back();
  return {};
}

void cut_block(TickBlock& block, Tick last) {
  const Tick kept = std::clamp<Tick>(last - block.first_tick, 0, std::ssize(block.digests));
  block.unconfirmed = std::max<Tick>(block.unconfirmed - (std::ssize(block.digests) - kept), 0);
  block.digests.resize(static_cast<std::size_t>(kept));
  std::erase_if(block.inputs, [&](const TimedInput& timed) { return timed.tick >= last; });
}

Result<> check_steps(const Input& input) {
  if (std::ssize(input.later_steps) > limits::steps_in_update)
    return fail(Reason::Limit, "an update makes more than the limit of {} steps",
                limits::steps_in_update);
  if (input.notes && input.notes->blob_changes &&
      input.notes->blob_changes->size > limits::chunk_bytes)
    return fail(Reason::Limit, "a blob is over the limit of {} MiB",
                limits::chunk_bytes / limits::mebibyte);
  for (const GameStep* step : steps_of(input)) RWD_TRY(check_step_arguments(step->arguments));
  return {};
}

Result<> check_tick(Tick tick) {
  if (tick >= 0 && tick <= limits::ticks) return {};
  return fail(Reason::Limit, "tick {} is outside the limits of 0 to {}", tick, limits::ticks);
}

}  // namespace rwd
