#include "record/game_recording.h"

#include <cmath>

#include "record/tape/fingerprint.h"
#include "record/tape/solver_choice.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/box2d/capture.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/state/digest.h"
#include "snapshot/state/non_finite.h"
#include "snapshot/state/patch.h"

namespace rwd {
namespace {

/// `culprit` is what the game did, such as "edit".
Result<> refuse(const std::optional<NonFinite>& found, std::string_view culprit, Tick tick) {
  if (!found) return {};
  Error error = fail(Reason::NonFinite, "the game's {} at tick {} cannot be recorded: {}.", culprit,
                     tick, found->text());
  error.facts.emplace_back("tick", tick);
  return with_facts(std::move(error), found->place.facts());
}

}  // namespace

GameRecording::GameRecording(b2World& world, std::string path, RecorderOptions options,
                             Recognition recognition)
    : world_(world),
      path_(std::move(path)),
      options_(std::move(options)),
      tracker_(recognition),
      tape_(world, tracker_.ids(), options_.tape == Tape::Full) {}

void GameRecording::step(float time_step, int velocity_iterations, int position_iterations) {
  GameStep& step = *input_.game;
  step.arguments = {time_step, velocity_iterations, position_iterations, current_float_mode()};
  step.no_block_solve = !uses_block_solver();
  if (status_ && !closed_) stop_on(before_step());
  if (!status_ || closed_) return step_untaped(world_, step.arguments);
  tape_.step(step.arguments, step.effects);
  stop_on(after_step());
}

Result<> GameRecording::close() {
  if (!std::exchange(closed_, true) && status_) {
    status_ = writer_ ? writer_->finish()
                      : fail(Reason::Usage, "{}: there was no step to record.", path_);
    writer_.reset();
  }
  return status_;
}

Result<> GameRecording::start() {
  RWD_TRY(tracker_.capture(world_, last_.state));
  RWD_TRY(refuse(find_non_finite(last_.state), "world", 0));
  RWD_LET(writer,
          Writer::create(
              path_,
              {.name = options_.name,
               .keyframe_interval = std::clamp<Tick>(options_.keyframe_interval, 0, limits::ticks),
               .fingerprint = game_fingerprint(),
               .source = options_.tape == Tape::Full ? Source::GameFullTape : Source::Game},
              last_));
  if (!options_.keep_file_open) writer.close_between_writes();
  writer_.emplace(std::move(writer));
  return {};
}

/// Most of a game's edits go through inline setters, so they can only be found by comparing.
Result<> GameRecording::before_step() {
  if (!writer_) RWD_TRY(start());
  if (const float time_step = input_.game->arguments.time_step; !std::isfinite(time_step))
    return refuse(NonFinite{{"time_step"}, {"value", time_step}}, "step", last_.tick);
  RWD_TRY(tracker_.capture(world_, edited_));
  make_patch(last_.state, edited_, input_.game->edits);
  // Nothing else in a live world's state can be invalid, and a full check of each tick is slow.
  return refuse(find_non_finite(edited_, input_.game->edits), "edit", last_.tick);
}

Result<> GameRecording::after_step() {
  const Tick from = last_.tick++;
  RWD_TRY(capture_state(world_, tracker_.ids(), last_.state));
  RWD_TRY(refuse(find_non_finite(last_.state, input_.game->effects), "callback", from));
  read_poses(last_.state, poses_);
  if (Result<> finite = check_finite(poses_, last_.tick); !finite) {
    RWD_TRY(
        refuse(find_non_finite(edited_, input_.game->edits, InfiniteBounds::Report), "edit", from));
    return finite;
  }
  RWD_TRY(writer_->append(input_,
                          {digest_of(poses_), census_of(last_.state), 0, hash_of(last_.state)}));
  recorded_ = last_.tick;
  if (writer_->keyframe_due(last_.tick)) return writer_->add_keyframe(last_);
  return last_.tick % std::max<Tick>(options_.flush_interval, 1) == 0 ? writer_->flush()
                                                                      : Result<>();
}

void GameRecording::stop_on(const Result<>& result) {
  if (result) return;
  status_ = writer_ ? writer_->abandon(result.error()) : result.error();
  writer_.reset();
}

}  // namespace rwd
