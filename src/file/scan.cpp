#include "file/scan.h"

#include "base/fail.h"
#include "file/chunk_checks.h"
#include "file/framing.h"
#include "file/indexing.h"
#include "file/keyframe_changes.h"

namespace rwd {
namespace {

bool continues(const TickBlock& block, const Index& so_far) {
  return block.chain == so_far.chain && (block.jumps ? block.first_tick >= so_far.last_tick
                                                     : block.first_tick == so_far.last_tick);
}

/// What a scan has to remember of the chunks so far, besides their index.
struct EarlierChunks {
  Header header;
  std::optional<Keyframe> base;  ///< The last whole keyframe that was sound.
};

Result<> check_content(Bytes frame, Tick tick, EarlierChunks& earlier) {
  auto& [header, base] = earlier;
  Keyframe keyframe;
  RWD_TRY(decode(frame, keyframe));
  const bool is_whole = !keyframe.changes;
  if (!is_whole && !base) return fail(Reason::Damaged, "the first keyframe is not whole");
  if (!is_whole) RWD_TRY(make_whole(keyframe, *base));
  RWD_TRY(check_keyframe(keyframe, tick, header));
  if (is_whole) base = std::move(keyframe);
  return {};
}

Result<> add_block(const File& file, const TickBlock& block, std::uint64_t offset, Index& index) {
  const Error misfit = fail(Reason::Damaged, "does not continue the ticks before it");
  if (block.jumps && block.first_tick < index.last_tick) {
    if (block.first_tick < index.keyframes[0].tick) return misfit;
    RWD_TRY(take_back(index, block.first_tick, file));
  }
  if (!continues(block, index)) return misfit;
  add_to_index(index, block, offset);
  return {};
}

/// A block counts only with its poses. Returns the offset after both.
Result<std::uint64_t> take_block(const File& file, Buffer& frame, std::uint64_t offset,
                                 const Header& header, Index& index) {
  TickBlock block;
  RWD_TRY(decode(frame, block));
  RWD_TRY(check_block(block));
  std::uint64_t end = offset + sizeof(ChunkHead) + frame.size();
  if (header.poses) {
    const Result<ChunkKind> kind = read_chunk(file, end, frame);
    if (!kind || *kind != ChunkKind::Poses)
      return fail(Reason::Damaged, "its poses, from byte {} on, are cut short or damaged", end);
    end += sizeof(ChunkHead) + frame.size();
  }
  RWD_TRY(add_block(file, block, offset, index));
  return end;
}

/// Returns the offset of the next chunk to take.
Result<std::uint64_t> take_chunk(const File& file, ChunkKind kind, Buffer& frame,
                                 std::uint64_t offset, KeyframeCheck check, EarlierChunks& earlier,
                                 Index& index) {
  if ((kind == ChunkKind::Header) != (offset == sizeof(Preamble)))
    return fail(Reason::Damaged, "out of place");
  if (kind == ChunkKind::Header) {
    RWD_TRY(decode(frame, earlier.header));
    RWD_TRY(check_header(earlier.header));
    index = start_index(earlier.header);
  } else if (kind == ChunkKind::Keyframe) {
    if (!index.keyframes.empty() && index.keyframes.back().tick == index.last_tick)
      return fail(Reason::Damaged, "a second keyframe for one tick");
    if (check == KeyframeCheck::Content) RWD_TRY(check_content(frame, index.last_tick, earlier));
    index.keyframes.push_back({index.last_tick, offset});
  } else if (kind == ChunkKind::BegunStep && !index.keyframes.empty()) {
    index.unfinished_step = offset;
  } else {
    if (kind != ChunkKind::Ticks || index.keyframes.empty())
      return fail(Reason::Damaged, "out of place");
    return take_block(file, frame, offset, earlier.header, index);
  }
  return offset + sizeof(ChunkHead) + frame.size();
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
  if (kind && *kind == ChunkKind::BegunStep) {
    TimedInput step;
    return decode(frame, step) && step.tick == so_far.last_tick;
  }
  TickBlock block;
  return kind && *kind == ChunkKind::Ticks && decode(frame, block) && continues(block, so_far);
}

}  // namespace

Scan scan(const File& file, KeyframeCheck check) {
  Scan result{.end = sizeof(Preamble)};
  EarlierChunks earlier;
  for (Buffer frame;;) {
    const Result<ChunkKind> kind = read_chunk(file, result.end, frame);
    if (kind && *kind == ChunkKind::Index) {
      if (const std::optional<Index> closing = closing_index(frame, result.index)) {
        result.closed_at = result.end + sizeof(ChunkHead) + frame.size() + sizeof(Footer);
        result.index.stopped = closing->stopped;
        result.index.signal = closing->signal;
        if (closing->unfinished_step == 0) result.index.unfinished_step = 0;
      }
      return result;
    }
    const Result<std::uint64_t> taken =
        kind ? take_chunk(file, *kind, frame, result.end, check, earlier, result.index)
             : kind.error();
    if (taken) {
      result.end = *taken;
      continue;
    }
    if (!result.damage)
      result.damage = kind ? in_chunk(file, result.end, taken.error()) : kind.error();
    if (result.index.keyframes.empty()) return result;
    // If the next sound chunk continues the ticks so far, the damaged one was only a keyframe.
    const std::optional<std::uint64_t> next = find_chunk_after(file, result.end);
    if (!next || !carries_on(file, *next, result.index)) return result;
    result.lost_keyframes.push_back({result.index.last_tick, *next - result.end});
    result.end = *next;
  }
}

}  // namespace rwd
