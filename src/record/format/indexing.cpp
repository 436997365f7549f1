#include "record/format/indexing.h"

#include <cmath>

#include "record/format/framing.h"
#include "simulate/scene/scene_check.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/state/validate.h"

namespace rwd {
namespace {

template <class T>
Result<> check_stored(const T& value) {
  const std::optional<Flaw> flaw = find_flaw(value);
  if (!flaw) return {};
  return Error{flaw->reason == Reason::Limit ? Reason::Limit : Reason::Damaged, flaw->message};
}

Result<> take_chunk(ChunkKind kind, Bytes frame, std::uint64_t offset, KeyframeCheck check,
                    Index& index) {
  if ((kind == ChunkKind::Header) != (offset == sizeof(Preamble)))
    return fail(Reason::Damaged, "out of place");
  if (kind == ChunkKind::Header) {
    Header header;
    RWD_TRY(decode(frame, header));
    RWD_TRY(check_header(header));
    index = start_index(header);
  } else if (kind == ChunkKind::Keyframe) {
    if (!index.keyframes.empty() && index.keyframes.back().tick == index.last_tick) {
      return fail(Reason::Damaged, "a second keyframe for one tick");
    }
    if (Keyframe keyframe; check == KeyframeCheck::Content) {
      RWD_TRY(decode(frame, keyframe));
      RWD_TRY(check_keyframe(keyframe, index.last_tick));
    }
    index.keyframes.push_back({index.last_tick, offset});
  } else {
    if (kind != ChunkKind::Ticks || index.keyframes.empty())
      return fail(Reason::Damaged, "out of place");
    TickBlock block;
    RWD_TRY(decode(frame, block));
    RWD_TRY(check_block(block));
    if (block.first_tick != index.last_tick || block.chain != index.chain) {
      return fail(Reason::Damaged, "does not continue the ticks before it");
    }
    add_to_index(index, block, offset);
  }
  return {};
}

/// The index in `frame`, if the ticks so far are all that it knows of.
std::optional<Index> closing_index(Bytes frame, const Index& so_far) {
  Index stored;
  if (!decode(frame, stored) || stored.last_tick != so_far.last_tick ||
      stored.chain != so_far.chain)
    return std::nullopt;
  return stored;
}

/// Whether the chunk at `offset` is sound, and no tick is missing before it.
bool carries_on(const File& file, std::uint64_t offset, const Index& so_far) {
  Buffer frame;
  const Result<ChunkKind> kind = read_chunk(file, offset, frame);
  if (kind && *kind == ChunkKind::Index) return closing_index(frame, so_far).has_value();
  TickBlock block;
  return kind && *kind == ChunkKind::Ticks && decode(frame, block) &&
         block.first_tick == so_far.last_tick && block.chain == so_far.chain;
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
  for (const auto& [tick, input, ignored, state_hash] : block.inputs) {
    index.commands += input.commands.size();
    if (input.game && !input.game->edits.writes.empty()) ++index.commands;
    index.ignored += ignored;
    if (!input.scenes.empty()) index.switches.push_back(tick);
  }
}

Result<> check_input(const Input& input) {
  if (input.game) {
    const auto& [time_step, velocity_iterations, position_iterations, float_mode] =
        input.game->arguments;
    if (std::max(velocity_iterations, position_iterations) > limits::iterations) {
      return fail(Reason::Limit, "a step asks for more than the limit of {} iterations",
                  limits::iterations);
    }
    if (!std::isfinite(time_step)) return fail(Reason::Damaged, "the time step is {}", time_step);
  }
  for (const Scene& scene : input.scenes) RWD_TRY(check_stored(scene));
  for (const Command& command : input.commands) {
    RWD_TRY(check_stored(command));
    if (command.kind == CommandKind::SwitchPreset && command.target >= input.scenes.size()) {
      return fail(Reason::Damaged, "a switch_preset has no scene");
    }
  }
  return {};
}

Result<> check_tick(Tick tick) {
  if (tick >= 0 && tick <= limits::ticks) return {};
  return fail(Reason::Limit, "tick {} is outside the limits of 0 to {}", tick, limits::ticks);
}

Result<> check_header(const Header& header) {
  RWD_TRY(check_tick(header.first_tick));
  RWD_TRY(check_tick(header.keyframe_interval));
  return header.scene ? check_stored(*header.scene) : Result<>();
}

Result<> check_keyframe(const Keyframe& keyframe, Tick expected) {
  if (keyframe.tick == expected) return validate(keyframe.state);
  return fail(Reason::Damaged, "not the keyframe of tick {}", expected);
}

Result<> check_block(const TickBlock& block) {
  RWD_TRY(check_tick(block.first_tick));
  const Tick end = block.first_tick + std::ssize(block.digests);
  RWD_TRY(check_tick(end));
  if (block.digests.empty()) return fail(Reason::Damaged, "holds no tick");
  Tick earliest = block.first_tick;
  for (const TimedInput& timed : block.inputs) {
    if (timed.tick < earliest || timed.tick >= end)
      return fail(Reason::Damaged, "an input is out of order");
    earliest = timed.tick + 1;
    RWD_TRY(check_input(timed.input));
  }
  return {};
}

Scan scan(const File& file, KeyframeCheck check) {
  Scan result{.end = sizeof(Preamble)};
  for (Buffer frame;;) {
    const Result<ChunkKind> kind = read_chunk(file, result.end, frame);
    if (kind && *kind == ChunkKind::Index) {
      if (const std::optional<Index> closing = closing_index(frame, result.index)) {
        result.closed_at = result.end + sizeof(ChunkHead) + frame.size() + sizeof(Footer);
        result.index.stopped = closing->stopped;
        result.index.signal = closing->signal;
      }
      return result;
    }
    const Result<> taken =
        kind ? take_chunk(*kind, frame, result.end, check, result.index) : kind.error();
    if (taken) {
      result.end += sizeof(ChunkHead) + frame.size();
      continue;
    }
    if (!result.damage)
      result.damage = kind ? in_chunk(file, result.end, taken.error()) : kind.error();
    if (result.index.keyframes.empty()) return result;
    // If no tick is missing after the damage, what it hit was a keyframe.
    const std::optional<std::uint64_t> next = find_chunk_after(file, result.end);
    if (!next || !carries_on(file, *next, result.index)) return result;
    result.lost_keyframes.push_back({result.index.last_tick, *next - result.end});
    result.end = *next;
  }
}

}  // namespace rwd
