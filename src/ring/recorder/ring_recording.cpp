#include "ring/recorder/ring_recording.h"

#include "box2d2/identity/world_tag.h"
#include "box2d2/live/float_mode.h"
#include "box2d2/state/patch.h"
#include "box2d2/tape/user_data_notes.h"
#include "file/notes.h"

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

bool RingRecording::Update::drop_long_run_of_edits() {
  constexpr std::ptrdiff_t longest_run = 64;
  std::vector<GameStep>& steps = input.later_steps;
  const auto run =
      std::find_if_not(steps.rbegin(), steps.rend(), std::mem_fn(&GameStep::only_edits));
  if (run - steps.rbegin() < longest_run) return false;
  steps.erase(run.base(), steps.end());
  return true;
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
  // A step outside of an update is an edit like any other.
  const bool is_in_update = is_recording() && ring_->is_updating() && in_update_;
  if (is_in_update && check_no_other_step() && running_.flaw) {
    Notes news;
    running_.flaw = steps_.step(made_, step, news);
    merge_notes(*running_.input.notes, news);
    running_.add(std::move(step));
  } else {
    step_untaped(world_, step.arguments);
  }
  if (is_in_update) wipe_trace_of_step(world_);
}

/// Such a step would be stored as the game's edits, and `diff` would blame those.
bool RingRecording::check_no_other_step() {
  if (!has_trace_of_step(world_)) return true;
  const Error error = fail(Reason::Usage,
                           "{}: the update of tick {} has called world.Step. While a ring is "
                           "recorded, call the recorder's `step` in its place.",
                           path(), made_);
  write_up_to(made_, ring_->oldest_tick());
  stop_with(error);
  return false;
}

void RingRecording::attach(Bytes bytes) {
  if (!is_recording()) return;
  if (ring_->is_updating()) return append_bytes(running_.input.attachment, bytes);
  if (std::exchange(attached_at_, ring_->tick()) != ring_->tick()) attached_ahead_.clear();
  append_bytes(attached_ahead_, bytes);
}

Tick RingRecording::tick() const {
  return is_recording() && newest() > base_ ? newest() : std::max(base_, last_written());
}

Result<> RingRecording::close(std::optional<Tick> last_tick) {
  if (is_recording()) {
    // After a resync to an earlier tick, only a new tick takes the later ones back.
    const Tick earliest = newest() <= base_ ? tick() : base_ + (last_written() > base_ ? 1 : 0);
    if (last_tick && (last_tick < earliest || last_tick > tick()))
      return cannot_end_at(*last_tick, earliest);
    write_up_to(std::min(last_tick.value_or(tick()), std::max(base_, newest())),
                last_tick.value_or(ring_->oldest_tick()));
  }
  leave_ring();
  return finish();
}

void RingRecording::ring_ends() { static_cast<void>(close(std::nullopt)); }

void RingRecording::start_from(const SavedTick& first) {
  has_base_ = true;
  base_ = first.tick;
  waiting_.clear();
  name_first_bodies();
}

void RingRecording::name_first_bodies() {
  first_notes_ = {};
  // The game may have destroyed bodies since the ring last looked. The new ones are named later.
  WatchedWorld& watched = ring_->watched();
  watched.tracker.identify(world_);
  steps_.name_bodies(0, first_notes_, watched.mirror.state().world.next_ids.body);
}

void RingRecording::update_begins(const SavedTick& from) {
  if (from.tick != ring_->tick()) {
    write_up_to(std::min(made_, from.tick), ring_->oldest_tick());
    return stop_with(fail(Reason::Usage, "{}: the update of tick {} failed.", path(), from.tick));
  }
  if (!has_base_ || from.tick < base_) start_from(from);
  made_ = from.tick;
  running_ = from.tick == resynced_at_ ? resync_ : Update();
  in_update_ = true;
  wipe_trace_of_step(world_);
  std::vector<std::uint8_t>& attachment = running_.input.attachment;
  if (from.tick - base_ < std::ssize(waiting_)) {
    const Update& earlier = update_from(from.tick);
    append_bytes(attachment, as_bytes(earlier.input.attachment).first(earlier.lasting_bytes));
  }
  // What was attached ahead is for the present, and not for the ticks that lead up to it again.
  if (!attached_ahead_.empty() && from.tick == attached_at_)
    attachment = std::exchange(attached_ahead_, {});
  running_.lasting_bytes = attachment.size();
}

void RingRecording::update_ended() {
  if (!std::exchange(in_update_, false) || !check_no_other_step()) return;
  add_last_look(made_, running_);
  if (made_ - base_ == std::ssize(waiting_)) waiting_.emplace_back();
  update_from(made_++) = std::exchange(running_, {});
}

void RingRecording::edited(const SavedTick& present) {
  if (!has_base_ || present.tick < base_) return;
  if (present.tick > base_) {
    add_last_look(present.tick, update_from(present.tick - 1));
  } else if (has_begun()) {
    add_last_look(present.tick, resync_);
  } else {
    name_first_bodies();
  }
}

/// Ends the update with what the mirror's last look has found.
void RingRecording::add_last_look(Tick tick, Update& update) {
  GameStep edits{.only_edits = true};
  Notes news;
  if (update.flaw) update.flaw = steps_.note_edits(tick, edits, news);
  note_user_data(ring_->history().identities(), ring_->history().identities_undo(), news);
  merge_notes(*update.input.notes, news);
  if (update.drop_long_run_of_edits()) edits.edits = whole_patch(ring_->watched().mirror.state());
  if (!update.input.game || !is_empty(edits.edits)) update.add(std::move(edits));
  update.result = result_of(ring_->watched().mirror.live());
}

void RingRecording::settled(const SavedTick& saved) {
  if (has_base_ && saved.tick >= base_ + (has_begun() ? 1 : 0)) stop_with(write(saved, true));
}

void RingRecording::write_up_to(Tick last_tick, Tick confirmed) {
  // A rewind may have gone back before the first tick.
  if (!has_base_ || (!has_begun() && ring_->saved_at(base_) == nullptr)) return;
  for (Tick at = has_begun() ? base_ + 1 : base_; at <= last_tick && is_recording(); ++at)
    stop_with(write(*ring_->saved_at(at), at <= confirmed));
}

Result<> RingRecording::write(const SavedTick& saved, bool is_confirmed) {
  WorldHistory& history = ring_->history();
  if (!has_begun()) {
    return history.visit(saved.mark, [&](const LiveState& state, const Identities& identities) {
      note_user_data(identities, Zeros::LeftOut, first_notes_);
      append_bytes(first_notes_.blob, saved.blob);
      return begin(base_, state.get(), std::move(first_notes_));
    });
  }
  Update& update = waiting_.front();
  RWD_TRY(update.flaw);
  update.result.is_unconfirmed = !is_confirmed;
  const auto show = [&](const auto& take) {
    return history.visit(saved.mark, [&](const LiveState& state, const Identities& /*identities*/) {
      return take(state.get());
    });
  };
  RWD_TRY(append(saved.tick, update.input, update.result, show, saved.blob));
  waiting_.pop_front();
  ++base_;
  return {};
}

void RingRecording::will_restart(Tick first) {
  attached_ahead_.clear();
  Tick last_tick = made_;
  while (last_tick > base_ && ring_->saved_at(last_tick) == nullptr) --last_tick;
  const bool is_in_window = first >= base_ && first <= last_tick;
  // A peer sends only a confirmed tick.
  if (!is_in_window) {
    write_up_to(last_tick, ring_->oldest_tick());
  } else if (has_begun() || first > base_) {
    write_up_to(first, first);
  }
  if (!is_recording()) return;
  // To take back all ticks, as a new match would, is to lose the run.
  if (has_begun() && !is_in_window && first <= writer().first_tick()) {
    stop_with(finish_aside());
    follows_earlier_file_ = true;
  }
  if (has_begun()) return;
  has_base_ = false;
  base_ = made_ = first;
  resynced_at_.reset();
}

/// A tick that the file has stays as the game had it, since that shows why a resync was needed. The
/// snapshot then comes in as the first edit of the next update.
void RingRecording::restarted(const SavedTick& first) {
  if (!has_base_) {
    // It must close without an error, even if no update follows.
    if (follows_earlier_file_) start_from(first);
    return;
  }
  waiting_.clear();
  made_ = first.tick;
  if (first.tick > base_) {
    resynced_at_.reset();
    base_ = first.tick - 1;
    waiting_.push_back(whole_world(first.tick));
  } else {
    resynced_at_ = base_ = first.tick;
    resync_ = whole_world(first.tick);
  }
}

RingRecording::Update RingRecording::whole_world(Tick tick) const {
  LiveState& state = ring_->watched().mirror.live();
  Update update{.flaw = check_first_state(state.get(), tick), .result = result_of(state)};
  update.add({.edits = whole_patch(state.get()), .only_edits = true, .follows_restore = true});
  update.input.notes = steps_.rename_bodies();
  note_user_data(ring_->history().identities(), Zeros::Noted, *update.input.notes);
  return update;
}

}  // namespace rwd
