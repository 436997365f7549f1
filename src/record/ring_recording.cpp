#include "record/ring_recording.h"

#include "record/format/notes.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/state/patch.h"

namespace rwd {
namespace {

RecorderOptions with_promise_of(RollbackRing& ring, RecorderOptions options) {
  options.fixed_scenery = ring.watched().has_fixed_scenery();
  return options;
}

}  // namespace

void RingRecording::Update::add(GameStep step) {
  if (input.game) {
    input.later_steps.push_back(std::move(step));
  } else {
    input.game = std::move(step);
  }
}

RingRecording::RingRecording(RollbackRing& ring, std::string path, RecorderOptions options)
    : GameRecording(std::move(path), with_promise_of(ring, std::move(options)), /*ring=*/true),
      world_(ring.watched().world),
      ring_(&ring),
      steps_(ring.watched(), this->options()),
      base_(ring.tick()),
      made_(base_) {
  if (ring.observer != nullptr) {
    ring_ = nullptr;
    stop_on(fail(Reason::Usage, "{}: the ring has a recorder already. Close that first.",
                 this->path()));
    return;
  }
  ring.observer = this;
  // The first tick is written a whole window later, and a wrong path should show at once.
  stop_with(create_file());
}

void RingRecording::leave_ring() {
  if (ring_ != nullptr) std::exchange(ring_, nullptr)->observer = nullptr;
}

void RingRecording::stop_with(const Result<>& result) {
  stop_on(result);
  if (!result) leave_ring();
}

void RingRecording::step(float time_step, int velocity_iterations, int position_iterations) {
  GameStep step{
      .arguments = {time_step, velocity_iterations, position_iterations, current_float_mode()}};
  // A step outside of an update is recorded among the next update's edits.
  if (!is_recording() || !ring_->is_updating() || !in_update_ || !running_.flaw)
    return step_untaped(world_, step.arguments);
  Notes news;
  running_.flaw = steps_.step(made_, step, news);
  add_news(*running_.input.notes, news);
  running_.add(std::move(step));
}

void RingRecording::attach(Bytes bytes) {
  if (!is_recording()) return;
  if (ring_->is_updating()) return append_bytes(running_.input.attachment, bytes);
  if (std::exchange(attached_at_, ring_->tick()) != ring_->tick()) attached_ahead_.clear();
  append_bytes(attached_ahead_, bytes);
}

Tick RingRecording::tick() const { return is_recording() ? std::max(base_, newest()) : base_; }

Result<> RingRecording::close(Tick last_tick) {
  if (is_recording()) {
    if (last_tick < base_ || last_tick > tick()) return cannot_end_at(last_tick, base_);
    write_up_to(last_tick);
  }
  leave_ring();
  return finish();
}

void RingRecording::ring_ends() { static_cast<void>(close(tick())); }

void RingRecording::start_from(const SavedTick& first) {
  has_base_ = true;
  base_ = first.tick;
  waiting_.clear();
  first_notes_ = {};
  // The game may have destroyed bodies since the ring last looked. The new ones are named later.
  if (WatchedWorld& watched = ring_->watched(); watched.tracker.identify(world_))
    steps_.name_bodies(0, first_notes_, watched.mirror.state().world.next_ids.body);
}

void RingRecording::update_begins(const SavedTick& from) {
  if (from.tick != ring_->tick()) {
    write_up_to(std::min(made_, from.tick));
    return stop_with(fail(Reason::Usage, "{}: the update of tick {} failed.", path(), from.tick));
  }
  if (!has_base_ || from.tick < base_) start_from(from);
  made_ = from.tick;
  running_ = from.tick == resynced_at_ ? resync_ : Update();
  in_update_ = true;
  std::vector<std::uint8_t>& attachment = running_.input.attachment;
  if (from.tick - base_ < std::ssize(waiting_)) {
    const Update& earlier = waiting_[from.tick - base_];
    append_bytes(attachment, as_bytes(earlier.input.attachment).first(earlier.lasting_bytes));
  }
  // What was attached ahead is for the present, and not for the ticks that lead up to it again.
  if (!attached_ahead_.empty() && from.tick == attached_at_)
    attachment = std::exchange(attached_ahead_, {});
  running_.lasting_bytes = attachment.size();
}

void RingRecording::update_ended(const SavedTick& made) {
  if (!std::exchange(in_update_, false)) return;
  GameStep edits{.only_edits = true};
  Notes news;
  if (running_.flaw) running_.flaw = steps_.note_edits(made_, edits, news);
  add_user_data(news);
  append_bytes(news.blob, made.blob);
  add_news(*running_.input.notes, news);
  running_.result = result_of(ring_->watched().mirror.live(), made.blob);
  if (!running_.input.game || !is_empty(edits.edits)) running_.add(std::move(edits));
  if (made_ - base_ == std::ssize(waiting_)) waiting_.emplace_back();
  waiting_[made_++ - base_] = std::exchange(running_, {});
}

void RingRecording::add_user_data(Notes& notes) const {
  note_user_data(ring_->history().identities(), ring_->history().identities_undo(), notes);
}

void RingRecording::settled(const SavedTick& saved) {
  if (has_base_ && saved.tick >= base_ + (has_begun() ? 1 : 0)) stop_with(write(saved));
}

void RingRecording::write_up_to(Tick last_tick) {
  if (!has_base_) return;
  for (Tick at = has_begun() ? base_ + 1 : base_; at <= last_tick && is_recording(); ++at)
    stop_with(write(*ring_->saved_at(at)));
}

Result<> RingRecording::write(const SavedTick& saved) {
  WorldHistory& history = ring_->history();
  if (!has_begun()) {
    return history.visit(saved.mark, [&](const LiveState& state, const Identities& identities) {
      note_user_data(identities, first_notes_);
      append_bytes(first_notes_.blob, saved.blob);
      return begin(base_, state.get(), std::move(first_notes_));
    });
  }
  RWD_TRY(waiting_.front().flaw);
  RWD_LET(wants_state, append(waiting_.front().input, waiting_.front().result));
  waiting_.pop_front();
  ++base_;
  if (!wants_state) return {};
  return history.visit(saved.mark, [&](const LiveState& state, const Identities& /*identities*/) {
    return add_state(state.get());
  });
}

void RingRecording::will_restart(Tick first) {
  attached_ahead_.clear();
  Tick last_tick = made_;
  while (last_tick > base_ && ring_->saved_at(last_tick) == nullptr) --last_tick;
  if (!has_base_ || (!has_begun() && first <= base_)) {
    has_base_ = false;
    base_ = made_ = first;
    resynced_at_.reset();
  } else if (first >= base_ && first <= last_tick && ring_->saved_at(first) != nullptr) {
    write_up_to(first);
  } else {
    write_up_to(last_tick);
    stop_with(fail(Reason::Usage,
                   "{}: the ring was reset to tick {}, which is outside its window, and a "
                   "recording's ticks follow one another. Start a new recorder.",
                   path(), first));
  }
}

/// The tick stays as the game had it, since that shows why a resync was needed. The snapshot comes
/// in as the first edit of the next update.
void RingRecording::restarted(const SavedTick& first) {
  if (!has_base_) return;
  if (std::exchange(resynced_at_, first.tick) != first.tick) resync_ = {};
  made_ = first.tick;
  waiting_.clear();
  GameStep edits{.only_edits = true, .follows_restore = true};
  Notes ignored;
  if (resync_.flaw) resync_.flaw = steps_.note_edits(first.tick, edits, ignored);
  resync_.add(std::move(edits));
  // A body that the restore has kept may now stand for another of the game's entities.
  Notes news = steps_.rename_bodies();
  add_user_data(news);
  add_news(*resync_.input.notes, news);
}

}  // namespace rwd
