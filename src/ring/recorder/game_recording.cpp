#include "ring/recorder/game_recording.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/state/digest.h"
#include "box2d2/tape/fingerprint.h"
#include "file/blob.h"
#include "file/indexing.h"
#include "file/notes.h"
#include "ring/recorder/step_recorder.h"

namespace rwd {

namespace {

std::size_t count_rows(const Notes& notes) { return notes.names.size() + notes.user_data.size(); }

}  // namespace

Result<> GameRecording::create_file() {
  RWD_LET(file, OutputFile::create(path_));
  file_.emplace(std::move(file));
  return {};
}

void GameRecording::drop_file() {
  if (file_) file_->discard();
  file_.reset();
  writer_.reset();
}

Result<> GameRecording::begin(Tick first_tick, const State& state, Notes notes) {
  RWD_TRY(refuse_unreadable(first_tick, check_tick(first_tick)));
  RWD_TRY(check_first_state(state, first_tick));
  notes_ = std::move(notes);
  if (!file_) RWD_TRY(create_file());
  RWD_LET(writer,
          Writer::create(
              *std::exchange(file_, std::nullopt),
              {.name = options_.name,
               .keyframe_interval = std::clamp<Tick>(options_.keyframe_interval, 0, limits::ticks),
               .fingerprint = game_fingerprint(),
               .source = options_.tape == Tape::Full ? Source::GameFullTape : Source::Game,
               .ring = ring_,
               .summed_hashes = true,
               .fixed_scenery = options_.fixed_scenery,
               .checked = options_.tape != Tape::Near,
               .digests_by_age = ring_,
               .poses = options_.poses},
              {first_tick, state, notes_}));
  if (!options_.keep_file_open) writer.close_between_writes();
  writer_.emplace(std::move(writer));
  return {};
}

StepResult GameRecording::result_of(LiveState& state) const {
  return {ring_ ? state.digest_by_age() : digest_of(state.poses()), census_of(state.get()), 0,
          state.hash()};
}

Result<> GameRecording::append(Tick made, Input& input, StepResult result,
                               const ShowOnlyState& show, Bytes blob) {
  if (input.notes) merge_notes(notes_, *input.notes);
  if (ring_) {
    result.hashes.blob = hash(blob);
    note_blob(input.game->edits.from_nothing ? Bytes() : as_bytes(notes_.blob), blob, *input.notes);
    RWD_TRY(take_blob(notes_.blob, *input.notes));
  }
  writer_->jump_to(made);
  RWD_TRY(writer_->append(input, result, [&](const TakeState& take) {
    return show([&](const State& state) {
      forget_notes_of_the_gone(state);
      return take(state, notes_);
    });
  }));
  last_written_ = made;
  if (made % std::max<Tick>(options_.flush_interval, 1) == 0) RWD_TRY(writer_->flush());
  // Without keyframes, the notes would grow for ever.
  if (count_rows(notes_) <= 2 * living_notes_ + 64) return {};
  return show([&](const State& state) {
    forget_notes_of_the_gone(state);
    return Result<>();
  });
}

void GameRecording::forget_notes_of_the_gone(const State& state) {
  forget_the_gone(notes_, state);
  living_notes_ = count_rows(notes_);
}

void GameRecording::stop_on(const Result<>& result) {
  if (result || !is_recording()) return;
  status_ = writer_ ? writer_->abandon(result.error(), lifetime) : result.error();
  drop_file();
}

Result<> GameRecording::finish() {
  if (is_recording()) {
    status_ = writer_ ? writer_->finish()
                      : fail(Reason::Usage, "{}: there was no step to record.", path_);
    drop_file();
  }
  closed_ = true;
  return status_;
}

Result<> GameRecording::finish_aside() {
  RWD_TRY(writer_->finish_aside());
  writer_.reset();
  last_written_ = INT64_MIN;
  return create_file();
}

Error GameRecording::cannot_end_at(Tick last_tick, Tick earliest) const {
  return fail(Reason::Usage, "{}: it cannot end at tick {}. Choose one from {} to {}.", path_,
              last_tick, earliest, tick());
}

}  // namespace rwd
