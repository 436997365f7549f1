#pragma once

#include <deque>

#include "file/step_result.h"
#include "ring/recorder/game_recording.h"
#include "ring/ring.h"

namespace rwd {

/// Each update of a ring's game is a tick. It waits here until it leaves the window, and goes to
/// the file earlier if it is confirmed, or as a guess if a crash would lose too much.
class RingRecording final : public GameRecording, RingObserver {
 public:
  RingRecording(RollbackRing& ring, std::string path, RecorderOptions options);
  ~RingRecording() override { static_cast<void>(RingRecording::close(std::nullopt)); }

  void step(const StepArguments& arguments) override;
  void attach(Bytes bytes) override;
  Result<> close(std::optional<Tick> last_tick) override;
  [[nodiscard]] Tick tick() const override;

 private:
  struct Update {
    Input input{.notes = Notes()};
    /// How much of the attachment came before the update, and so outlasts a rollback.
    std::size_t lasting_bytes = 0;
    /// Why it cannot be recorded, which matters only if it is not a misprediction.
    Result<> flaw{};
    StepResult result{};

    void add(GameStep step);

    /// A game that is paused may edit one tick without end. A whole state then takes their place.
    [[nodiscard]] bool drop_long_run_of_edits();
  };

  void update_begins(const SavedTick& from) override;
  void update_ended() override;
  void moved_on() override;
  void edited(const SavedTick& present, bool only_identities) override;
  void settled(const SavedTick& saved) override;
  void will_restart(Tick first) override;
  void restarted(const SavedTick& first) override;
  [[nodiscard]] bool has_just_restarted() const override { return has_just_restarted_; }
  void ring_ends() override;

  void start_from(const SavedTick& first);
  void name_first_bodies();
  bool add_last_look(Tick tick, Update& update);
  [[nodiscard]] Update whole_world(Tick tick);
  [[nodiscard]] bool check_no_other_step();
  Result<> begin_step(const GameStep& step);
  Result<> write_what_is_due();
  Result<> write_up_to_now() override;
  Result<> write_up_to(Tick last_tick, Tick confirmed);
  Result<> write_first_tick();
  Result<> write_next_tick(bool is_confirmed);
  Result<> end_file_at(Tick last_tick);
  void settle_up_to(Tick last_tick, Tick confirmed);
  void drop_oldest_update();
  void take_back_to(Tick tick);
  void drop_first_tick();
  [[nodiscard]] Tick first_in_reach() const;
  [[nodiscard]] Tick last_to_keep() const;
  [[nodiscard]] Tick last_flawless(Tick last_tick);
  void stop_with(const Result<>& result);
  void leave_ring();

  /// The newest tick that the updates in `waiting_` lead to, as the ring has it now.
  [[nodiscard]] Tick newest() const {
    return std::min(made_, std::max(ring_->tick(), confirmed()));
  }
  [[nodiscard]] Tick confirmed() const {
    return std::max(base_, ring_->confirmed_tick().value_or(base_));
  }
  [[nodiscard]] Update& update_from(Tick tick) {
    return waiting_[static_cast<std::size_t>(tick - base_)];
  }

  RollbackRing* ring_;  // Null once recording has ended.
  StepRecorder steps_;
  bool has_base_ = false;
  bool has_just_restarted_ = false;
  bool follows_earlier_file_ = false;
  bool is_base_settled_ = false;  // Until then, a rollback can change the file's first tick.
  Tick base_ = 0;                 // The last tick that has left the window, or else the first.
  Tick made_ = 0;                 // The last tick that an update has made or has started from.
  Tick written_ = 0;  // The file has the ticks up to here as they are now. It may have later ones.
  Tick marked_ = 0;   // And knows that those up to here are confirmed.
  std::optional<Tick> end_before_resync_;    // Until a new tick takes back the ticks up to there.
  bool are_notes_ahead_ = false;             // Of `written_`.
  bool has_changed_confirmed_tick_ = false;  // A crash must not leave the old one in the file.
  RunningNotes base_notes_;                  // Without the blob.
  Census base_census_;
  std::deque<Update> waiting_;  // From `base_` on. After a rollback, the later ones are stale.
  Update running_;
  Update resync_;  // What every update from `resynced_at_` begins with.
  std::optional<Tick> resynced_at_;
  std::vector<std::uint8_t> attached_ahead_;  // Between updates, at `attached_at_`.
  Tick attached_at_ = 0;
  bool in_update_ = false;  // One whose beginning was heard.
};

}  // namespace rwd
