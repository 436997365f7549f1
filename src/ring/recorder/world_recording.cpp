#include "ring/recorder/world_recording.h"

#include "base/fail.h"
#include "file/notes.h"
#include "run/sync_errors.h"

namespace rwd {

WorldRecording::WorldRecording(WorldRef world, std::string path, RecorderOptions options,
                               Rollbacks rollbacks)
    : GameRecording(std::move(path), std::move(options), /*ring=*/false),
      rollbacks_(rollbacks),
      watched_(world, this->options().fixed_scenery),
      steps_(watched_, this->options(), /*of_ring=*/false) {}

void WorldRecording::step(const StepArguments& arguments) {
  input_.game->arguments = arguments;
  if (is_recording() && !has_begun()) stop_on(start());
  if (is_recording()) stop_on(check_no_rollback());
  if (!is_recording()) return steps_.step_unrecorded(arguments);
  stop_on(record_step());
}

void WorldRecording::attach(Bytes bytes) {
  if (is_recording()) append_bytes(input_.attachment, bytes);
}

Result<> WorldRecording::close(std::optional<Tick> last_tick) {
  if (is_recording() && last_tick && last_tick != recorded_)
    return cannot_end_at(*last_tick, recorded_, recorded_);
  if (is_recording() && has_begun() && watched_.has_fixed_scenery() && watched_.look())
    stop_on(check_scenery());
  return finish();
}

Result<> WorldRecording::start() {
  RWD_TRY(watched_.look());
  restores_seen_ = watched_.tag().restores;
  rollbacks_before_ = watched_.tag().rollbacks;
  Notes first;
  steps_.name_first_bodies(first);
  return begin(0, steps_, std::move(first));
}

Result<> WorldRecording::check_no_rollback() const {
  if (rollbacks_ == Rollbacks::Record || watched_.tag().rollbacks == rollbacks_before_) return {};
  return fail(
      Reason::Usage,
      "{}: a ring has rolled the world back after step {}, and this recorder would count the "
      "steps that come again as new ticks. Record the ring: rwd::Recorder(ring, path).",
      path(), recorded_);
}

Result<> WorldRecording::record_step() {
  const std::uint32_t restores = watched_.tag().restores;
  input_.game->follows_restore = std::exchange(restores_seen_, restores) != restores;
  Notes news;
  input_.notes.reset();
  RWD_TRY(steps_.step(recorded_, *input_.game, news, [this] {
    return flush_interval() == 1 ? file_.begin_step(input_) : Result<>();
  }));
  input_.notes = is_empty(news) ? std::nullopt : std::optional(std::move(news));
  constexpr Tick check_interval = 50;
  if ((recorded_ + 1) % check_interval == 0) RWD_TRY(check_scenery());
  RWD_TRY(append(recorded_ + 1, input_, steps_.result(),
                 [&](const auto& take) { return take(steps_.state()); }));
  input_.attachment.clear();
  return ++recorded_ % flush_interval() == 0 ? file_.flush() : Result<>();
}

Result<> WorldRecording::check_scenery() {
  RWD_LET(edit, watched_.find_scenery_edit());
  if (!edit) return {};
  Error error = scenery_was_edited(Reason::Usage, recorded_, *edit);
  error.message += " The last 50 ticks may not be the game's.";
  return error;
}

}  // namespace rwd
