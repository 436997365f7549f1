#include "file/writer.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/state/digest.h"
#include "file/indexing.h"
#include "file/keyframe_changes.h"
#include "file/notes.h"
#include "file/pose_block.h"
#include "run/patch.h"

namespace rwd {
namespace {

/// These bound what a seek has to read and what a crash can lose.
constexpr std::size_t most_ticks_in_block = 1024;
constexpr std::size_t most_bytes_in_block = limits::mebibyte;

/// An estimate. A scene counts as a whole block, so that the block ends after it.
std::size_t bytes_in(const Input& input) {
  const auto bytes = [](const auto& rows) { return std::span(rows).size_bytes(); };
  std::size_t size =
      bytes(input.commands) + bytes(input.attachment) + input.scenes.size() * most_bytes_in_block;
  for (const GameStep* step : steps_of(input))
    size += sizeof *step + bytes(step->edits.splices) + bytes(step->edits.writes) +
            bytes(step->effects) + bytes(step->moved) +
            (step->correction ? bytes(step->correction->writes) : 0);
  if (!input.notes) return size;
  for (const BodyName& name : input.notes->names) size += sizeof name + name.name.size();
  if (const auto& changes = input.notes->blob_changes)
    size += bytes(changes->runs) + bytes(changes->bytes);
  return size + bytes(input.notes->user_data) + bytes(input.notes->blob);
}

}  // namespace

Result<> refuse_unreadable(Tick tick, const Result<>& checked) {
  if (checked) return {};
  const Reason reason = checked.error().reason == Reason::Limit ? Reason::Limit : Reason::BadInput;
  return fail(reason, "tick {} cannot be recorded: {}", tick, checked.error().message);
}

void describe_first_tick(const Keyframe& first, Header& header) {
  const StoredState state(first);
  header.engine = state.engine();
  header.first_tick = first.tick;
  header.first_digest = state.digest(header.digests_by_age);
  header.census = state.census();
  if (!header.ring) return;
  header.first_hashes = {header.digests_by_age ? 0 : state.digest(/*by_age=*/true), state.hash(),
                         hash(first.notes ? as_bytes(first.notes->blob) : Bytes())};
}

Result<> show_keyframe(const Keyframe& keyframe, const TakeState& take) {
  return keyframe.notes ? take(StoredState(keyframe), *keyframe.notes)
                        : take(StoredState(keyframe), {});
}

Writer::Writer(OutputFile file, const Header& header)
    : wants_keyframe([interval = header.keyframe_interval](Tick tick) {
        return interval > 0 && tick % interval == 0;
      }),
      file_(std::move(file)),
      stores_poses_(header.poses),
      polygon_vertices_(header.fingerprint.build.polygon_vertices),
      next_tick_(header.first_tick + 1),
      index_(start_index(header)),
      block_{.first_tick = header.first_tick, .census = header.census} {}

Result<Writer> Writer::create(const std::string& path, Header header, const Keyframe& first) {
  RWD_LET(file, OutputFile::create(path));
  return create(std::move(file), std::move(header), first);
}

Result<Writer> Writer::create(OutputFile file, Header header, const Keyframe& first) {
  describe_first_tick(first, header);
  Writer writer(std::move(file), header);
  const Result<> begun = writer.begin(header, first);
  if (begun) return writer;
  // Without its first keyframe, there is nothing in it to recover.
  writer.discard();
  return begun.error();
}

Result<> Writer::begin(const Header& header, const Keyframe& first) {
  RWD_TRY(file_.set_older_bytes_aside());
  RWD_TRY(write(bytes_of(make_preamble(recording_magic))));
  RWD_TRY(write_chunk(ChunkKind::Header, header));
  return show_keyframe(first, std::bind_front(&Writer::add_keyframe, this));
}

Result<> Writer::append(const Input& input, const StepResult& result, const ShowState& show) {
  RWD_TRY(refuse_unreadable(last_tick(), check_tick(next_tick_)));
  RWD_TRY(refuse_unreadable(last_tick(), check_steps(input)));
  if (next_tick_ != last_tick() + 1) RWD_TRY(begin_block_after(next_tick_ - 1));
  if (input.game && input.game->edits.from_nothing) base_.is_worn_out = true;
  if (block_.unconfirmed > 0 && !result.is_unconfirmed) RWD_TRY(flush());
  if (result.is_unconfirmed) ++block_.unconfirmed;
  ++next_tick_;
  if (!input.commands.empty() || input.game) {
    block_.inputs.push_back({last_tick(), input, static_cast<std::uint32_t>(result.ignored),
                             result.state_hash, result.hashes});
    block_bytes_ += bytes_in(input);
  }
  block_.digests.push_back(result.digest);
  block_.census = result.census;
  if (wants_keyframe(last_tick()))
    return show(
        [this](StoredState state, const Notes& notes) { return add_keyframe(state, notes); });
  const bool has_room =
      block_.digests.size() < most_ticks_in_block && block_bytes_ < most_bytes_in_block;
  return has_room ? Result<>() : flush();
}

Result<> Writer::begin_block_after(Tick tick) {
  if (tick < first_tick())
    return fail(Reason::Usage, "tick {} lies before the file's first, {}.", tick, first_tick());
  RWD_TRY(flush());
  block_.first_tick = tick;
  block_.jumps = true;
  if (base_.keyframe.tick > tick) base_.is_worn_out = true;
  return {};
}

Result<> Writer::end_at(Tick tick, Census census) {
  if (tick >= last_tick()) return {};
  RWD_TRY(begin_block_after(tick));
  block_.census = census;
  RWD_TRY(flush());
  next_tick_ = last_tick() + 1;
  return {};
}

Result<> Writer::confirm(Tick tick) {
  if (tick > block_.first_tick) {
    block_.unconfirmed = std::clamp<Tick>(last_tick() - tick, 0, block_.unconfirmed);
    return {};
  }
  const auto has_tick = [&](const TickRange& range) {
    return range.first <= tick && tick <= range.last;
  };
  if (std::none_of(index_.unconfirmed.rbegin(), index_.unconfirmed.rend(), has_tick)) return {};
  TickRange& confirmed = block_.confirmed;
  if (confirmed.last != 0 && confirmed.last + 1 != tick) RWD_TRY(flush());
  confirmed = {confirmed.last != 0 ? confirmed.first : tick, tick};
  return {};
}

Result<> Writer::begin_step(const Input& input) {
  RWD_TRY(refuse_unreadable(last_tick(), check_steps(input)));
  RWD_TRY(flush());
  const std::uint64_t offset = offset_;
  RWD_TRY(write_chunk(ChunkKind::BegunStep, TimedInput{last_tick(), input}));
  index_.unfinished_step = offset;
  return {};
}

Result<> Writer::add_keyframe(StoredState state, const Notes& notes) {
  const Tick tick = last_tick();
  RWD_TRY(refuse_unreadable(tick, state.validate(polygon_vertices_)));
  RWD_TRY(flush());
  const std::uint64_t offset = offset_;
  if (base_.is_worn_out) {
    base_.keyframe.tick = tick;
    state.copy_to(base_.keyframe);
    base_.keyframe.notes = is_empty(notes) ? std::nullopt : std::optional(notes);
    RWD_TRY(write_chunk(ChunkKind::Keyframe, base_.keyframe));
    base_.own_bytes = offset_ - offset;
    base_.changes_bytes = 0;
    base_.is_worn_out = false;
  } else {
    RWD_TRY(write_chunk(ChunkKind::Keyframe,
                        changes_from(base_.keyframe, tick, state, notes, changes_)));
    // A new base may make the changes small again, which is worth a try once they have cost two.
    const std::uint64_t size = offset_ - offset;
    base_.changes_bytes += size;
    const bool is_small = size <= base_.own_bytes / 8;
    base_.is_worn_out = !is_small && base_.changes_bytes > 2 * base_.own_bytes;
  }
  index_.keyframes.push_back({tick, offset});
  return {};
}

Result<> Writer::flush() {
  if (block_.digests.empty() && !block_.jumps && block_.confirmed.last == 0) return {};
  if (block_.first_tick < index_.last_tick) {
    RWD_LET(written, file_.open_to_read());
    RWD_TRY(take_back(index_, block_.first_tick, written));
  }
  block_.chain = index_.chain;
  const std::uint64_t offset = offset_;
  chunk_.clear();
  RWD_TRY(append_block(block_, stores_poses_, poses_, chunk_));
  RWD_TRY(write(chunk_));
  add_to_index(index_, block_, offset);
  block_.first_tick = index_.last_tick;
  block_.jumps = false;
  block_.unconfirmed = 0;
  block_.confirmed = {};
  block_.digests.clear();
  block_.inputs.clear();
  block_bytes_ = 0;
  return {};
}

Result<> Writer::finish(std::string_view stopped) {
  RWD_TRY(close(stopped));
  return file_.commit();
}

Result<std::string> Writer::finish_aside() {
  RWD_TRY(close(""));
  return file_.commit_aside();
}

Error Writer::abandon(Error cause, Lifetime lifetime) {
  // After a failed write the file ends in part of a chunk, and nothing can follow that.
  if (!write_failed_ && (closed_ || close(name_of(cause.reason))) &&
      lifetime == Lifetime::Lasting) {
    cause.message += fmt::format("\nTicks {} to {} are kept in {}.", first_tick(), last_tick(),
                                 file_.partial_path());
    cause.facts.emplace_back("partial", file_.partial_path());
  }
  return cause;
}

Result<> Writer::close(std::string_view stopped) {
  RWD_TRY(flush());
  index_.stopped = stopped;
  const Footer footer = make_footer(offset_);
  RWD_TRY(write_chunk(ChunkKind::Index, index_));
  RWD_TRY(write(bytes_of(footer)));
  closed_ = true;
  return {};
}

Result<> Writer::write(Bytes bytes) {
  Result<> written = file_.write(bytes);
  write_failed_ = write_failed_ || !written;
  offset_ += bytes.size();
  return written;
}

template <class Table>
Result<> Writer::write_chunk(ChunkKind kind, const Table& table) {
  chunk_.clear();
  RWD_TRY(append_chunk(kind, table, chunk_));
  return write(chunk_);
}

}  // namespace rwd
