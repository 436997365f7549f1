#include "file/recording.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "file/chunk_checks.h"
#include "file/indexing.h"
#include "file/keyframe_changes.h"
#include "file/pose_block.h"
#include "file/writer.h"

namespace rwd {
namespace {

bool rises_through(const std::vector<ChunkPlace>& places, Tick first, Tick last) {
  return !places.empty() && places.front().tick == first && places.back().tick <= last &&
         std::ranges::adjacent_find(places, std::greater_equal(), &ChunkPlace::tick) ==
             places.end();
}

bool lie_between(const std::vector<TickRange>& ranges, Tick before, Tick after) {
  return std::ranges::all_of(ranges, [&](const TickRange& range) {
    return std::exchange(before, range.last) < range.first && range.first <= range.last &&
           range.last < after;
  });
}

bool is_plausible(const Index& index, Tick first_tick) {
  const auto is_step = [&](Tick tick) { return tick >= first_tick && tick < index.last_tick; };
  const bool starts_with_gap = !index.gaps.empty() && index.gaps[0].first == first_tick + 1;
  const Tick first_step = starts_with_gap ? index.gaps[0].last : first_tick;
  return index.last_tick <= limits::ticks &&
         rises_through(index.keyframes, first_tick, index.last_tick) &&
         (index.last_tick == first_tick ||
          rises_through(index.blocks, first_step, index.last_tick - 1)) &&
         lie_between(index.gaps, first_tick, index.last_tick) &&
         lie_between(index.unconfirmed, first_tick, index.last_tick + 1) &&
         std::ranges::all_of(index.switches, is_step) && std::ranges::is_sorted(index.switches);
}

bool same_encoding(const Index& a, const Index& b) {
  Buffer bytes_a;
  Buffer bytes_b;
  return encode(a, bytes_a) && encode(b, bytes_b) && bytes_a == bytes_b;
}

/// Says where a file's damage starts and what comes before it.
Error describe_damage(const std::string& path, const Scan& scanned, Error found) {
  if (found.reason != Reason::Damaged) return found;
  Error error = scanned.damage.value_or(std::move(found));
  if (!scanned.index.keyframes.empty()) {
    error.message += fmt::format(
        "; ticks {} to {} are intact. Save them with: rewind-cli recover {} -o saved.rwd",
        scanned.index.keyframes[0].tick, scanned.index.last_tick, shell_word(path));
  }
  return error;
}

}  // namespace

Result<Recording> Recording::open_unread(File file) {
  Buffer start(static_cast<std::size_t>(std::min<std::uint64_t>(file.size(), sizeof(Preamble))));
  RWD_TRY(file.read_at(0, start));
  const Result<std::uint32_t> version = read_version(start, recording_magic, "recording");
  if (!version) return within(file.path(), version.error());
  return Recording(std::move(file), *version);
}

Result<Recording> Recording::open(const std::string& path) {
  RWD_LET(file, File::open(path));
  return open(std::move(file));
}

Result<Recording> Recording::open(File file) {
  RWD_LET(recording, open_unread(std::move(file)));

  if (const Result<> ends = recording.read_ends(); !ends) {
    return describe_damage(recording.path(), scan(recording.file_), ends.error());
  }
  return std::move(recording);
}

Result<Recording> Recording::open_checked(const std::string& path) {
  RWD_LET(recording, open(path));
  Scan scanned = scan(recording.file_);
  if (scanned.damage || scanned.end != recording.index_offset_ ||
      !same_encoding(scanned.index, recording.index_)) {
    return describe_damage(path, scanned,
                           fail(Reason::Damaged, "{}: the index does not match the chunks", path));
  }
  return std::move(recording);
}

Result<Recording> Recording::open_intact_part(const std::string& path, Scan* findings) {
  RWD_LET(file, File::open(path));
  RWD_LET(recording, open_unread(std::move(file)));
  Scan scanned = scan(recording.file_, KeyframeCheck::Content);

  if (scanned.index.keyframes.empty()) {
    return scanned.damage.value_or(fail(Reason::Damaged, "{}: it has no keyframe", path));
  }
  RWD_TRY(read_table(recording.file_, sizeof(Preamble), ChunkKind::Header, recording.header_));
  recording.index_ = scanned.index;
  recording.index_offset_ = scanned.end;
  if (findings != nullptr) *findings = std::move(scanned);
  return std::move(recording);
}

Recording Recording::of_one_tick(std::string path, Header header, Keyframe only) {
  Recording recording(File(-1, std::move(path)), format_version);
  describe_first_tick(only, header);
  recording.index_ = start_index(header);
  recording.index_.keyframes = {{only.tick}};
  recording.header_ = std::move(header);
  recording.only_keyframe_ = std::move(only);
  return recording;
}

Result<> Recording::read_ends() {
  Footer footer;
  const std::uint64_t footer_offset =
      std::max<std::uint64_t>(bytes(), sizeof footer) - sizeof footer;
  RWD_TRY(file_.read_at(footer_offset, std::as_writable_bytes(std::span(&footer, 1))));
  if (footer.checksum != make_footer(footer.index_offset).checksum) {
    return fail(Reason::Damaged, "{}: its last bytes are missing or damaged", path());
  }
  index_offset_ = footer.index_offset;
  RWD_TRY(read_table(file_, sizeof(Preamble), ChunkKind::Header, header_));
  if (const Result<> sound = check_header(header_); !sound) return within(path(), sound.error());
  RWD_TRY(read_table(file_, index_offset_, ChunkKind::Index, index_));
  RWD_LET(head, read_chunk_head(file_, index_offset_));
  if (index_offset_ + sizeof head + head.size != footer_offset ||
      !is_plausible(index_, header_.first_tick)) {
    return fail(Reason::Damaged, "{}: the index does not fit the file", path());
  }
  return {};
}

Result<> Recording::read_keyframe(Tick tick, Keyframe& keyframe) const {
  if (only_keyframe_) {
    keyframe = *only_keyframe_;
    return {};
  }
  const ChunkPlace& place = place_before(index_.keyframes, tick);
  RWD_TRY(read_table(file_, place.offset, ChunkKind::Keyframe, keyframe));
  Result<> valid;
  if (keyframe.changes) {
    Keyframe base;
    const Tick base_tick = std::clamp(keyframe.changes->base_tick, first_tick(), place.tick);
    RWD_TRY(read_table(file_, place_before(index_.keyframes, base_tick).offset, ChunkKind::Keyframe,
                       base));
    valid = make_whole(keyframe, std::move(base));
  }
  if (valid) valid = check_keyframe(keyframe, place.tick, header_);
  return valid ? valid : in_chunk(file_, place.offset, valid.error());
}

Result<> Recording::read_block(Tick tick, TickBlock& block, WithPoses poses) const {
  const ChunkPlace& place = place_before(index_.blocks, std::max(tick, index_.blocks[0].tick));
  RWD_TRY(read_table(file_, place.offset, ChunkKind::Ticks, block));
  const Result<> valid = block.first_tick == place.tick && tick >= place.tick &&
                                 tick < place.tick + std::ssize(block.digests)
                             ? check_block(block)
                             : fail(Reason::Damaged, "does not hold tick {}", tick);
  if (!valid) return in_chunk(file_, place.offset, valid.error());
  if (poses == WithPoses::Yes && header_.poses) RWD_TRY(read_poses(file_, place.offset, block));
  // The next block may have taken back some of its ticks.
  const bool is_last = &place == &index_.blocks.back();
  cut_block(block, is_last ? last_tick() : std::next(&place)->tick);
  if (is_last) block.census = index_.census;
  return {};
}

Result<Input> Recording::read_unfinished_step() const {
  TimedInput step;
  RWD_TRY(read_table(file_, index_.unfinished_step, ChunkKind::BegunStep, step));
  const Result<> valid = check_begun_step(step, last_tick());
  if (!valid) return in_chunk(file_, index_.unfinished_step, valid.error());
  return std::move(step.input);
}

}  // namespace rwd
