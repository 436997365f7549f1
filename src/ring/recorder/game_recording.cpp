#include "ring/recorder/game_recording.h"

#include "base/fail.h"
#include "base/limits.h"
#include "file/blob.h"
#include "file/indexing.h"
#include "file/notes.h"

namespace rwd {

Result<> GameRecording::begin(Tick first_tick, StepRecorder& steps, Notes notes) {
  RWD_TRY(refuse_unreadable(first_tick, check_tick(first_tick)));
  RWD_TRY(steps.check_first_state(first_tick));
  notes_.notes = std::move(notes);
  Header header{.name = options_.name,
                .keyframe_interval = std::clamp<Tick>(options_.keyframe_interval, 0, limits::ticks),
                .source = options_.tape == Tape::Full ? Source::GameFullTape : Source::Game,
                .ring = ring_,
                .summed_hashes = true,
                .fixed_scenery = options_.fixed_scenery,
                .checked = options_.tape != Tape::Near,
                .digests_by_age = ring_,
                .poses = options_.poses};
  steps.describe_engine(header);  // NOLINT(readability-static-accessed-through-instance)
  Keyframe first{.tick = first_tick, .notes = notes_.notes};
  steps.state().copy_to(first);
  return file_.begin(std::move(header), first);
}

Result<> GameRecording::append(Tick made, Input& input, StepResult result,
                               const ShowOnlyState& show, Bytes blob) {
  Notes& notes = notes_.notes;
  if (input.notes) merge_notes(notes, *input.notes);
  if (ring_) {
    result.hashes.blob = hash(blob);
    note_blob(input.game->edits.from_nothing ? Bytes() : as_bytes(notes.blob), blob, *input.notes);
    RWD_TRY(take_blob(notes.blob, *input.notes));
  }
  const auto show_with_notes = [&](const TakeState& take) {
    return show([&](StoredState state) {
      notes_.drop_the_gone(state);
      return take(state, notes);
    });
  };
  RWD_TRY(file_.append(made, input, result, show_with_notes));
  if (ring_) {
    // The tick may be appended again.
    input.notes->blob = std::vector<std::uint8_t>();
    input.notes->blob_changes.reset();
  }
  // Without keyframes, the notes would grow for ever.
  if (!notes_.have_grown()) return {};
  return show_with_notes([](StoredState, const Notes&) { return Result<>(); });
}

void GameRecording::stop_on(const Result<>& result) {
  if (!result && is_recording()) status_ = file_.abandon(result.error(), lifetime);
}

Result<> GameRecording::save(const std::string& path) {
  RWD_TRY(status_);
  if (closed_) return fail(Reason::Usage, "{}: the recorder has been closed.", this->path());
  RWD_TRY(write_up_to_now());
  if (!has_begun()) return fail(Reason::Usage, "{}: there has been no step yet.", this->path());
  return file_.save(path);
}

Result<> GameRecording::check_not_stepping() const {
  if (!is_stepping) return {};
  return fail(Reason::Usage, "{}: the recorder is inside its step. Call this after that.", path());
}

Result<> GameRecording::finish() {
  if (is_recording()) status_ = file_.finish();
  closed_ = true;
  return status_;
}

Error GameRecording::cannot_end_at(Tick last_tick, Tick earliest, Tick latest) const {
  return fail(Reason::Usage, "{}: it cannot end at tick {}. Choose one from {} to {}.", path(),
              last_tick, earliest, latest);
}

}  // namespace rwd
