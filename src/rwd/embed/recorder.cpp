#include "rwd/embed/recorder.h"

#include <bit>
#include <cmath>

#include "rwd/core/fail.h"
#include "rwd/core/limits.h"
#include "rwd/model/digest.h"
#include "rwd/model/patch.h"
#include "rwd/model/validate.h"
#include "rwd/physics/capture.h"
#include "rwd/physics/fingerprint.h"
#include "rwd/physics/float_mode.h"
#include "rwd/physics/tape_recorder.h"
#include "rwd/physics/tracker.h"
#include "rwd/recording/writer.h"

namespace rwd {

namespace {

/// All ones is the integer -1, which stands for no node.
bool may_be_non_finite(std::uint32_t bits) {
  return !std::isfinite(std::bit_cast<float>(bits)) && bits != UINT32_MAX;
}

}  // namespace

class Recorder::Session {
 public:
  Session(b2World& world, std::string path, RecorderOptions options)
      : world_(world),
        path_(std::move(path)),
        options_(std::move(options)),
        tape_(world, tracker_.roster(), options_.tape == Tape::Full) {}

  void step(const StepArguments& arguments) {
    if (status_ && !closed_) stop_on(before_step(arguments));
    if (!status_ || closed_) return step_untaped(world_, arguments);
    tape_.step(arguments, input_.game->effects);
    stop_on(after_step());
  }

  Result<> close() {
    if (!std::exchange(closed_, true) && status_) {
      status_ = writer_ ? writer_->finish()
                        : fail(Reason::Usage, "{}: there was no step to record.", path_);
      writer_.reset();
    }
    return status_;
  }

  [[nodiscard]] const Result<>& status() const { return status_; }
  [[nodiscard]] Tick tick() const { return recorded_; }

 private:
  Result<> start() {
    RWD_TRY(tracker_.capture(world_, last_.state));
    RWD_TRY(check_finite(poses_of(last_.state), 0));
    RWD_LET(
        writer,
        Writer::create(
            path_,
            {.name = options_.name,
             .keyframe_interval = std::clamp<Tick>(options_.keyframe_interval, 0, limits::ticks),
             .fingerprint = local_fingerprint(),
             .source = options_.tape == Tape::Full ? Source::GameFullTape : Source::Game},
            last_));
    if (!options_.keep_file_open) writer.close_between_writes();
    writer_.emplace(std::move(writer));
    return {};
  }

  /// Most of a game's edits go through inline setters, so they can only be found by comparing.
  Result<> before_step(const StepArguments& arguments) {
    if (!writer_) RWD_TRY(start());
    RWD_TRY(tracker_.capture(world_, edited_));
    make_patch(last_.state, edited_, input_.game->edits);
    input_.game->arguments = arguments;
    // Nothing else in a live world's state can be invalid, and a full check of each tick is slow.
    if (std::ranges::none_of(input_.game->edits.writes, may_be_non_finite, &WordWrite::bits))
      return {};
    RWD_TRY(check_finite(poses_of(edited_), last_.tick));
    const Result<> valid = validate(edited_);
    if (valid) return {};
    return with_facts(fail(Reason::NonFinite, "the game's edit at tick {} cannot be recorded: {}",
                           last_.tick, valid.error().message),
                      {{"tick", last_.tick}});
  }

  Result<> after_step() {
    ++last_.tick;
    RWD_TRY(capture_state(world_, tracker_.roster(), last_.state));
    read_poses(last_.state, poses_);
    RWD_TRY(check_finite(poses_, last_.tick));
    RWD_TRY(writer_->append(input_,
                            {digest_of(poses_), census_of(last_.state), 0, hash_of(last_.state)}));
    recorded_ = last_.tick;
    if (writer_->keyframe_due(last_.tick)) return writer_->add_keyframe(last_);
    return last_.tick % std::max<Tick>(options_.flush_interval, 1) == 0 ? writer_->flush()
                                                                        : Result<>();
  }

  void stop_on(const Result<>& result) {
    if (result) return;
    status_ = writer_ ? writer_->abandon(result.error()) : result.error();
    writer_.reset();
  }

  b2World& world_;
  std::string path_;
  RecorderOptions options_;
  Tracker tracker_{TrackFor::Recorder};
  TapeRecorder tape_;
  std::optional<Writer> writer_;
  Keyframe last_;  // After the last step.
  State edited_;   // Before this one.
  Input input_{.game = GameStep()};
  std::vector<Pose> poses_;
  Tick recorded_ = 0;
  Result<> status_;
  bool closed_ = false;
};

Recorder::Recorder(b2World& world, std::string path, RecorderOptions options)
    : session_(std::make_unique<Session>(world, std::move(path), std::move(options))) {}

Recorder::Recorder(Recorder&& other) noexcept = default;

Recorder& Recorder::operator=(Recorder&& other) noexcept {
  const Recorder replaced(std::move(*this));
  session_ = std::move(other.session_);
  return *this;
}

Recorder::~Recorder() {
  if (session_) static_cast<void>(session_->close());
}

void Recorder::step(float time_step, int velocity_iterations, int position_iterations) {
  session_->step({time_step, velocity_iterations, position_iterations, current_float_mode()});
}

Result<> Recorder::status() const { return session_->status(); }
Result<> Recorder::close() { return session_->close(); }
Tick Recorder::tick() const { return session_->tick(); }

}  // namespace rwd
