#include "record/ring_recording.h"

#include "record/notes.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/state/patch.h"

namespace rwd {

void RingRecording::Update::add(GameStep step) {
  if (input.game) {
    input.later_steps.push_back(std::move(step));
  } else {
    input.game = std::move(step);
  }
}

RingRecording::RingRecording(Ring& ring, std::string path, RecorderOptions options)
    : GameRecording(std::move(path), std::move(options), /*ring=*/true),
      world_(ring.world()),
      ring_(&ring),
      steps_(ring.world(), ring.tracker(), this->options()),
      base_(ring.tick()) {
  if (ring.observer == nullptr) {
    ring.observer = this;
    return;
  }
  ring_ = nullptr;
  stop_on(
      fail(Reason::Usage, "{}: the ring has a recorder already. Close that first.", this->path()));
}

void RingRecording::step(float time_step, int velocity_iterations, int position_iterations) {
  GameStep step{
      .arguments = {time_step, velocity_iterations, position_iterations, current_float_mode()}};
  // A step outside of an update is recorded among the next update's edits.
  if (!is_recording() || !ring_->is_updating() || last_ == nullptr || !running_.flaw)
    return step_untaped(world_, step.arguments);
  running_.flaw = steps_.step(*last_, ring_->tick() - 1, step, *running_.input.notes, stepped_);
  last_ = &stepped_;
  running_.add(std::move(step));
}

void RingRecording::attach(Bytes bytes) {
  if (!is_recording()) return;
  if (ring_->is_updating()) return append_bytes(running_.input.attachment, bytes);
  if (std::exchange(attached_at_, ring_->tick()) != ring_->tick()) attached_ahead_.clear();
  append_bytes(attached_ahead_, bytes);
}

Tick RingRecording::tick() const {
  return is_recording() ? std::clamp(ring_->tick(), base_, newest()) : base_;
}

Result<> RingRecording::close(Tick last_tick) {
  if (is_recording()) {
    if (last_tick < base_ || last_tick > tick()) return cannot_end_at(last_tick, base_);
    if (last_tick > base_) write_up_to(last_tick);
  }
  if (ring_ != nullptr) std::exchange(ring_, nullptr)->observer = nullptr;
  return finish();
}

void RingRecording::ring_ends() { static_cast<void>(close(tick())); }

void RingRecording::start_from(const SavedTick& first) {
  has_base_ = true;
  base_ = first.tick;
  waiting_.clear();
  first_notes_ = {};
  // The game may have destroyed bodies since the ring last looked. The new ones are named later.
  if (!ring_->tracker().capture(world_, stepped_)) return;
  steps_.name_bodies(0, first_notes_, first.state.world.next_ids.body);
}

void RingRecording::update_begins(const SavedTick& from) {
  if (!is_recording()) return;
  if (!has_base_ || from.tick < base_) start_from(from);
  running_ = {};
  last_ = &from.state;
  std::vector<std::uint8_t>& attachment = running_.input.attachment;
  if (from.tick < newest()) {
    const Update& earlier = waiting_[from.tick - base_];
    append_bytes(attachment, as_bytes(earlier.input.attachment).first(earlier.lasting_bytes));
  }
  // What was attached ahead is for the present, and not for the ticks that lead up to it again.
  if (!attached_ahead_.empty() && from.tick == attached_at_)
    attachment = std::exchange(attached_ahead_, {});
  running_.lasting_bytes = attachment.size();
}

void RingRecording::update_ended(const SavedTick& made) {
  if (!is_recording() || last_ == nullptr) return;
  add_edits(running_, *std::exchange(last_, nullptr), made);
  if (made.tick > newest() + 1)
    return stop_on(fail(Reason::Usage, "{}: the update of tick {} failed.", path(), newest()));
  if (made.tick > newest()) waiting_.emplace_back();
  waiting_[made.tick - base_ - 1] = std::move(running_);
  running_ = {};
}

void RingRecording::add_edits(Update& update, const State& last, const SavedTick& now) {
  if (!update.flaw) return;
  GameStep edits{.only_edits = true};
  update.flaw = steps_.note_edits(last, now.state, now.tick - 1, edits, *update.input.notes);
  if (!update.input.game || !is_empty(edits.edits)) update.add(std::move(edits));
}

void RingRecording::settled(const SavedTick& saved) {
  if (is_recording() && has_base_ && saved.tick >= base_) stop_on(write(saved));
}

void RingRecording::write_up_to(Tick last_tick) {
  for (Tick at = has_begun() ? base_ + 1 : base_; at <= last_tick && is_recording(); ++at)
    stop_on(write(*ring_->saved_at(at)));
}

Result<> RingRecording::write(const SavedTick& saved) {
  const auto with_game_data = [&](Notes& news) {
    note_user_data(saved.identities, notes(), news);
    append_bytes(news.blob, saved.blob);
  };
  if (!has_begun()) {
    with_game_data(first_notes_);
    return begin(base_, saved.state, std::move(first_notes_));
  }
  Update& update = waiting_.front();
  RWD_TRY(update.flaw);
  with_game_data(*update.input.notes);
  RWD_TRY(append(update.input, saved.state));
  waiting_.pop_front();
  ++base_;
  return {};
}

/// A resync makes the tick what the snapshot is, by one more edit at the end of its update.
void RingRecording::restarts(const SavedTick& first) {
  if (!is_recording()) return;
  attached_ahead_.clear();
  const SavedTick* replaced = ring_->saved_at(first.tick);
  if (!has_begun() && (waiting_.empty() || first.tick == base_)) {
    has_base_ = false;
    base_ = first.tick;
    waiting_.clear();
  } else if (replaced != nullptr && first.tick > base_ && first.tick <= newest()) {
    waiting_.resize(first.tick - base_);
    add_edits(waiting_.back(), replaced->state, first);
    write_up_to(first.tick - 1);
  } else {
    Tick last_tick = newest();
    while (last_tick > base_ && ring_->saved_at(last_tick) == nullptr) --last_tick;
    write_up_to(last_tick);
    stop_on(fail(Reason::Usage,
                 "{}: the ring was reset to tick {}, which is outside its window, and a "
                 "recording's ticks follow one another. Start a new recorder.",
                 path(), first.tick));
  }
}

}  // namespace rwd
