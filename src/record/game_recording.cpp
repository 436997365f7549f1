#include "record/game_recording.h"

#include "record/format/indexing.h"
#include "record/notes.h"
#include "record/step_recorder.h"
#include "record/tape/fingerprint.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/state/digest.h"

namespace rwd {

Keyframe GameRecording::keyframe_of(Tick at, const State& state) const {
  return {at, state, is_empty(notes_) ? std::nullopt : std::optional(notes_)};
}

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
               .ring = ring_},
              keyframe_of(first_tick, state)));
  if (!options_.keep_file_open) writer.close_between_writes();
  writer_.emplace(std::move(writer));
  return {};
}

Result<> GameRecording::append(const Input& input, const State& state) {
  if (input.notes) add_news(notes_, *input.notes);
  read_poses(state, poses_);
  StepResult result{digest_of(poses_), census_of(state), 0, hash_of(state)};
  if (ring_) {
    list_order_.set_to_list_order(state);
    list_order_.apply(state, renumbered_);
    result.hashes = peer_hashes(renumbered_, as_bytes(notes_.blob));
  }
  RWD_TRY(writer_->append(input, result));
  const Tick made = writer_->last_tick();
  if (writer_->keyframe_due(made)) {
    RWD_TRY(writer_->add_keyframe(keyframe_of(made, state)));
  } else if (made % std::max<Tick>(options_.flush_interval, 1) == 0) {
    RWD_TRY(writer_->flush());
  }
  forget_the_gone(notes_, state);
  return {};
}

void GameRecording::stop_on(const Result<>& result) {
  if (result || !is_recording()) return;
  status_ = writer_ ? writer_->abandon(result.error()) : result.error();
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

Error GameRecording::cannot_end_at(Tick last_tick, Tick earliest) const {
  return fail(Reason::Usage, "{}: it cannot end at tick {}. Choose one from {} to {}.", path_,
              last_tick, earliest, tick());
}

}  // namespace rwd
