#include "ring/recorder/ring_recording.h"

#include "file/notes.h"
#include "run/patch.h"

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
      ring_(&ring),
      steps_(ring.watched(), this->options(), /*of_ring=*/true),
      base_(ring.tick()),
      made_(base_) {
  if (ring.observer != nullptr && ring.observer->has_just_restarted()) ring.observer->ring_ends();
  if (ring.observer != nullptr) {
    ring_ = nullptr;
    stop_on(fail(Reason::Usage, "{}: the ring has a recorder already. Close that first.",
                 this->path()));
    return;
  }
  ring.observer = this;
  // The first tick is written a whole window later, and a wrong path should show at once.
  stop_with(file_.create());
}

void RingRecording::leave_ring() {
  if (ring_ != nullptr) std::exchange(ring_, nullptr)->observer = nullptr;
}

void RingRecording::stop_with(const Result<>& result) {
  stop_on(result);
  if (!result) leave_ring();
}

void RingRecording::step(const StepArguments& arguments) {
  GameStep step{.arguments = arguments};
  // A step outside of an update is an edit like any other.
  const bool is_in_update = is_recording() && ring_->is_updating() && in_update_;
  if (is_in_update && check_no_other_step() && running_.flaw) {
    Notes news;
    Result<> begun;
    running_.flaw = steps_.step(made_, step, news, [&] { return begun = begin_step(step); });
    if (!begun) return stop_with(begun);
    merge_notes(*running_.input.notes, news);
    running_.add(std::move(step));
  } else {
    steps_.step_unrecorded(arguments);
  }
  if (is_in_update) steps_.wipe_trace_of_step();
}

/// The file must end at the tick that the running update has started from.
Result<> RingRecording::begin_step(const GameStep& step) {
  if (flush_interval() > 1 || !has_begun() || written_ != made_ || !file_.can_go_back()) return {};
  RWD_TRY(end_file_at(made_));
  Update so_far{.input = running_.input};
  so_far.input.notes.reset();
  so_far.add(step);
  return file_.begin_step(so_far.input);
}

/// Such a step would be stored as the game's edits, and `diff` would blame those.
bool RingRecording::check_no_other_step() {
  if (!steps_.has_trace_of_step()) return true;
  const Error error =
      fail(Reason::Usage,
           "{}: the update of tick {} has stepped the world itself. While a ring is "
           "recorded, call the recorder's `step` in its place.",
           path(), made_);
  settle_up_to(made_, ring_->oldest_tick());
  stop_with(error);
  return false;
}

void RingRecording::attach(Bytes bytes) {
  if (!is_recording()) return;
  if (ring_->is_updating()) return append_bytes(running_.input.attachment, bytes);
  if (std::exchange(attached_at_, ring_->tick()) != ring_->tick()) attached_ahead_.clear();
  append_bytes(attached_ahead_, bytes);
}

/// With confirmed ticks, the file may have dropped some that are still in the window.
Tick RingRecording::first_in_reach() const {
  return has_begun() ? std::max(base_, file_.writer().first_tick()) : base_;
}

/// Of the ticks from `base_` on, the last that `close()` keeps.
Tick RingRecording::last_to_keep() const {
  const Tick last_final = std::max(confirmed(), ring_->oldest_tick());
  return std::max(base_, ring_->confirmed_tick() ? std::min(newest(), last_final) : newest());
}

Tick RingRecording::tick() const {
  const Tick last = is_recording() ? last_to_keep() : written_;
  return last > base_ ? last : end_before_resync_.value_or(last);
}

Result<> RingRecording::close(std::optional<Tick> last_tick) {
  if (is_recording()) {
    // After a resync to an earlier tick, only a new tick takes the later ones back.
    const bool has_new_ticks = newest() > base_;
    const Tick latest = has_new_ticks ? newest() : tick();
    const Tick earliest =
        has_new_ticks ? std::max(first_in_reach(), base_ + (end_before_resync_ ? 1 : 0)) : latest;
    if (last_tick && (last_tick < earliest || last_tick > latest))
      return cannot_end_at(*last_tick, earliest, latest);
    settle_up_to(last_tick && has_new_ticks ? *last_tick : last_to_keep(),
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

/// The file has begun with a guess, which has turned out wrong.
void RingRecording::drop_first_tick() {
  written_ = marked_ = base_;
  if (!has_begun()) return;
  file_.discard();
  stop_with(file_.create());
}

void RingRecording::name_first_bodies() {
  base_notes_ = {};
  steps_.name_first_bodies(base_notes_.notes);
  drop_first_tick();
}

void RingRecording::update_begins(const SavedTick& from) {
  has_just_restarted_ = false;
  if (from.tick != ring_->tick()) {
    settle_up_to(std::min(made_, from.tick), ring_->oldest_tick());
    return stop_with(fail(Reason::Usage, "{}: the update of tick {} failed.", path(), from.tick));
  }
  if (!has_base_ || from.tick < base_) start_from(from);
  if (!is_recording()) return;
  take_back_to(made_ = from.tick);
  moved_on();
  running_ = from.tick == resynced_at_ ? resync_ : Update();
  in_update_ = true;
  steps_.wipe_trace_of_step();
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

void RingRecording::moved_on() {
  if (!has_base_) return;
  take_back_to(made_ = std::min(made_, ring_->newest_tick()));
  if (made_ >= base_) stop_with(write_what_is_due());
}

void RingRecording::edited(const SavedTick& present, bool only_identities) {
  if (!has_base_) return;
  take_back_to(made_ = present.tick);
  if (present.tick > base_) {
    if (add_last_look(present.tick, update_from(present.tick - 1)) || !only_identities)
      take_back_to(present.tick - 1);
  } else if (is_base_settled_) {
    add_last_look(present.tick, resync_);
  } else if (present.tick == base_) {
    name_first_bodies();
  }
}

void RingRecording::take_back_to(Tick tick) {
  if (tick >= written_ || written_ == base_) return;
  written_ = std::max(tick, base_);
  has_changed_confirmed_tick_ = has_changed_confirmed_tick_ || marked_ > written_;
  marked_ = std::min(marked_, written_);
  are_notes_ahead_ = true;
}

/// Ends the update with what the mirror's last look has found. Returns whether that has any news.
bool RingRecording::add_last_look(Tick tick, Update& update) {
  GameStep edits{.only_edits = true};
  Notes news;
  if (update.flaw) update.flaw = steps_.note_edits(tick, edits, news);
  StepRecorder::note_new_user_data(ring_->history(), news);
  merge_notes(*update.input.notes, news);
  const bool has_news = !is_empty(news) || !is_empty(edits.edits);
  if (update.drop_long_run_of_edits()) edits.edits = steps_.whole_patch();
  if (!update.input.game || !is_empty(edits.edits)) update.add(std::move(edits));
  update.result = steps_.result();
  return has_news;
}

void RingRecording::settled(const SavedTick& saved) {
  if (!has_base_ || saved.tick < base_) return;
  stop_with(write_up_to(saved.tick, saved.tick));
  is_base_settled_ = true;
  if (is_recording() && saved.tick > base_) drop_oldest_update();
}

void RingRecording::drop_oldest_update() {
  merge_notes(base_notes_.notes, *waiting_.front().input.notes);
  base_census_ = waiting_.front().result.census;
  waiting_.pop_front();
  ++base_;
  if (!base_notes_.have_grown()) return;
  ring_->history().visit(ring_->saved_at(base_)->mark,
                         [&](const auto&...) { base_notes_.drop_the_gone(steps_.state()); });
}

/// Ends the file at that tick, which no rollback can then change.
void RingRecording::settle_up_to(Tick last_tick, Tick confirmed) {
  if (!has_base_) return;
  // A rewind may have gone back before the first tick.
  if (!is_base_settled_ && (made_ < base_ || ring_->saved_at(base_) == nullptr))
    return drop_first_tick();
  last_tick = std::max(last_tick, base_);
  stop_with(write_up_to(last_tick, std::max(confirmed, this->confirmed())));
  if (is_recording() && !end_before_resync_) stop_with(end_file_at(last_tick));
  is_base_settled_ = true;
  while (is_recording() && base_ < last_tick) drop_oldest_update();
}

/// With a short window, the confirmed ticks are enough to keep a crash's loss small.
Result<> RingRecording::write_what_is_due() {
  const Tick flushed = has_begun() ? std::min(written_, file_.writer().last_flushed_tick()) : base_;
  const bool is_due = std::exchange(has_changed_confirmed_tick_, false) ||
                      made_ - flushed >= flush_interval() || flush_interval() == 1;
  if (file_.can_go_back()) {
    const Tick last_final = std::min(confirmed(), made_);
    // The newest tick can still be edited.
    Tick last = is_due ? last_final : std::min(last_final, made_ - 1);
    if (is_due && made_ - last_final > flush_interval() / 2)
      last = std::max(last, last_flawless(made_));
    RWD_TRY(write_up_to(last, last_final));
  }
  return is_due && has_begun() ? file_.flush() : Result<>();
}

Result<> RingRecording::write_up_to_now() {
  // While the game looks at the past, the ticks ahead of it count too.
  const Tick kept = std::min(made_, ring_->newest_tick());
  if (!has_base_ || kept < base_ || !file_.can_go_back()) return {};
  const Tick last = last_flawless(kept);
  stop_with(write_up_to(last, std::max(confirmed(), ring_->oldest_tick() - 1)));
  if (is_recording() && !end_before_resync_) stop_with(end_file_at(last));
  return status();
}

/// A guess that cannot be recorded may yet be replaced.
Tick RingRecording::last_flawless(Tick last_tick) {
  Tick tick = std::min(written_, last_tick);
  while (tick < last_tick && update_from(tick).flaw) ++tick;
  return tick;
}

Result<> RingRecording::write_up_to(Tick last_tick, Tick confirmed) {
  if (!has_begun()) RWD_TRY(write_first_tick());
  while (marked_ < std::min(confirmed, written_)) RWD_TRY(file_.confirm(++marked_));
  while (written_ < last_tick) RWD_TRY(write_next_tick(written_ < confirmed));
  return {};
}

Result<> RingRecording::write_first_tick() {
  const SavedTick& saved = *ring_->saved_at(base_);
  are_notes_ahead_ = false;
  return ring_->history().visit(saved.mark, [&](const auto&...) {
    StepRecorder::note_user_data(ring_->history(), /*replaces=*/false, base_notes_.notes);
    base_census_ = steps_.state().census();
    Notes notes = base_notes_.notes;
    append_bytes(notes.blob, saved.blob);
    return begin(base_, steps_, std::move(notes));
  });
}

Result<> RingRecording::write_next_tick(bool is_confirmed) {
  Update& update = update_from(written_);
  if (!update.flaw) {
    if (!end_before_resync_) RWD_TRY(end_file_at(written_));
    return update.flaw;
  }
  if (std::exchange(are_notes_ahead_, false)) {
    notes_ = base_notes_;
    for (Tick tick = base_; tick < written_; ++tick)
      merge_notes(notes_.notes, *update_from(tick).input.notes);
    // Only a resync starts from a tick that the ring lacks, and it needs no earlier blob.
    if (const SavedTick* from = ring_->saved_at(written_))
      append_bytes(notes_.notes.blob, from->blob);
  }
  const SavedTick& saved = *ring_->saved_at(written_ + 1);
  const auto show = [&](const auto& take) {
    return ring_->history().visit(saved.mark, [&](const auto&...) { return take(steps_.state()); });
  };
  update.result.is_unconfirmed = !is_confirmed;
  RWD_TRY(append(saved.tick, update.input, update.result, show, saved.blob));
  end_before_resync_.reset();
  ++written_;
  if (is_confirmed) marked_ = written_;
  return {};
}

Result<> RingRecording::end_file_at(Tick last_tick) {
  take_back_to(last_tick);
  end_before_resync_.reset();
  return file_.end_at(last_tick,
                      last_tick > base_ ? update_from(last_tick - 1).result.census : base_census_);
}

void RingRecording::will_restart(Tick first) {
  attached_ahead_.clear();
  Tick last_tick = made_;
  while (last_tick > base_ && ring_->saved_at(last_tick) == nullptr) --last_tick;
  const bool is_in_window = first >= first_in_reach() && first <= last_tick;
  // A peer sends only a confirmed tick.
  if (!is_in_window) {
    settle_up_to(last_tick, ring_->oldest_tick());
  } else if (is_base_settled_ || first > base_) {
    settle_up_to(first, first);
  }
  if (!is_recording()) return;
  // To take back all ticks, as a new match would, is to lose the run. To take back any is to lose
  // the very ones that a flight recorder is for.
  if (is_base_settled_ && !is_in_window &&
      (first <= file_.writer().first_tick() ||
       (options().keep_ticks > 0 && first < file_.writer().last_tick()))) {
    stop_with(file_.finish_aside());
    if (is_recording()) stop_with(file_.create());
    is_base_settled_ = false;
    follows_earlier_file_ = true;
  }
  if (is_base_settled_) return;
  has_base_ = false;
  base_ = made_ = first;
  resynced_at_.reset();
  end_before_resync_.reset();
  drop_first_tick();
}

/// A tick that the file has stays as the game had it, since that shows why a resync was needed. The
/// snapshot then comes in as the first edit of the next update.
void RingRecording::restarted(const SavedTick& first) {
  has_just_restarted_ = true;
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
  written_ = marked_ = base_;
  const Tick last_in_file = file_.writer().last_tick();
  end_before_resync_ = last_in_file > base_ ? std::optional(last_in_file) : std::nullopt;
}

RingRecording::Update RingRecording::whole_world(Tick tick) {
  Update update{.flaw = steps_.check_first_state(tick), .result = steps_.result()};
  update.add({.edits = steps_.whole_patch(), .only_edits = true, .follows_restore = true});
  update.input.notes = steps_.rename_bodies();
  StepRecorder::note_user_data(ring_->history(), /*replaces=*/true, *update.input.notes);
  return update;
}

}  // namespace rwd
