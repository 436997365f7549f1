#include "ring/ring.h"

#include "run/float_mode.h"
#include "run/sync_errors.h"

namespace rwd {

RollbackRing::RollbackRing(WorldRef world, Game& game, RollbackOptions options)
    : game_(game),
      window_(std::max<Tick>(options.window_ticks, 0)),
      first_tick_(options.first_tick),
      tick_(first_tick_),
      oldest_(tick_),
      present_(tick_),
      newest_(tick_),
      furthest_(tick_),
      world_(world),
      history_(world, options) {}

RollbackRing::~RollbackRing() {
  if (observer != nullptr) observer->ring_ends();
}

Result<> RollbackRing::check_may_enter() {
  if (busy_)
    return fail(Reason::Usage, "a Rollback cannot be called from the game's update, save or load.");
  constexpr Tick far = INT64_MAX / 4;
  if (tick_ < -far || tick_ > far)
    return fail(Reason::Usage, "the ring's tick is too large to count with.");
  RWD_TRY(history_.check_between_steps());
  if (saved_.size() == 0) float_mode_ = current_float_mode();
  return check_float_mode(float_mode_);
}

Result<> RollbackRing::catch_up(LookForEdits where) {
  if (saved_.size() == 0) {
    RWD_TRY(history_.check_no_edit_half_done());
    RWD_TRY(stage());
    saved_.commit();
    return {};
  }
  if (is_load_unfinished_ && where != LookForEdits::Nowhere)
    return fail(Reason::Usage,
                "the game's `load` of tick {} has failed. Call rewind_to or reset first.", tick_);
  if (is_load_unfinished_) return {};
  const bool was_restored = watched().tag().restores != restores_seen_;
  // After an update that failed, the present has not been saved.
  if (tick_ != present_) return was_restored ? restart(tick_) : Result<>();
  if (!was_restored && where == LookForEdits::Nowhere) return {};
  return take_edits(*saved_.at_or_before(tick_), where, was_restored);
}

/// Makes the present tick the world and the blob as they are now.
Result<> RollbackRing::take_edits(SavedTick& present, LookForEdits where, bool was_restored) {
  history_.rewind_mirror(present.mark);
  // A server's correction comes after a rewind.
  const bool everywhere = where == LookForEdits::Everywhere || was_restored || just_loaded_;
  WorldHistory::Mark mark = present.mark;
  if (everywhere || !watched().seems_unchanged()) {
    RWD_LET(now, history_.save());
    mark = now;
  }
  const bool world_differs = mark.state != present.mark.state;
  if (world_differs) RWD_TRY(history_.check_no_edit_half_done());
  blob_.clear();
  game_.save(blob_);
  const bool differs = world_differs || !same_rows(blob_, present.blob);
  const std::uint32_t forgotten = watched().tag().forgotten;
  const bool has_forgotten = std::exchange(forgotten_seen_, forgotten) != forgotten;

  // The next rollback would undo a restore that the ring has not made. But a game may also look
  // ahead and then restore the present, which must not cost it the history.
  restores_seen_ = watched().tag().restores;
  if (was_restored && differs) {
    const std::uint64_t now = history_.checksum(mark, blob_);
    if (checksum(present) != now) return restart(tick_);
  }
  // Before a confirmed tick the game can only look. Elsewhere in the past, new addresses and user
  // data must not cost it the future.
  if (present_ < confirmed_ || (present_ < newest_ && !differs && !has_forgotten)) {
    history_.rewind_mirror(present.mark);
    return {};
  }
  forget_future();
  present.has_forgotten = present.has_forgotten || has_forgotten;
  if (!differs && mark.identities == present.mark.identities) return {};

  if (differs && !present.unedited_mark) {
    present.unedited_mark = present.mark;
    present.unedited_blob = present.blob;
  }
  if (differs) present.blob.swap(blob_);
  present.mark = mark;
  present.follows_load = present.follows_load || just_loaded_;
  store_hashes(present);
  if (observer != nullptr) observer->edited(present, !differs);
  return {};
}

/// What the game has done to that tick between updates.
std::optional<Difference> RollbackRing::edit_at(const SavedTick& saved) {
  std::optional<Difference> edit;
  if (saved.unedited_mark)
    edit = history_.difference(*saved.unedited_mark, saved.unedited_blob, saved.mark, saved.blob);
  if (!edit && saved.has_forgotten)
    edit = Difference{.field = "forgotten", .a = {"a", false}, .b = {"b", true}};
  return edit;
}

Result<> RollbackRing::check_may_update_from(Tick from) const {
  if (from >= confirmed_.value_or(from)) return {};
  return fail(
      Reason::Usage,
      "tick {} is confirmed, so there can be no update from tick {}. One can only look at that.",
      *confirmed_, from);
}

Result<> RollbackRing::check_crosses_no_edit(Tick from, std::string_view what) {
  for (Tick at = present_; at > from; --at) {
    const SavedTick* saved = saved_at(at);
    const std::optional<Difference> edit = saved != nullptr ? edit_at(*saved) : std::nullopt;
    if (!edit) continue;
    Error error = fail(Reason::Usage,
                       "{} from tick {} would lose an edit that the game made between updates, at "
                       "tick {}, in {}. Make it in `update`, or go back no further than that tick.",
                       what, from, at, edit->text());
    error.facts.emplace_back("tick", at);
    return with_facts(std::move(error), edit->facts());
  }
  return {};
}

Result<> RollbackRing::stage() {
  RWD_LET(mark, history_.save());
  SavedTick& saved = saved_.stage();
  saved.tick = tick_;
  saved.mark = mark;
  saved.unedited_mark.reset();
  saved.has_forgotten = false;
  saved.follows_load = std::exchange(just_loaded_, false);
  saved.blob.clear();
  game_.save(saved.blob);
  store_hashes(saved);
  forgotten_seen_ = watched().tag().forgotten;
  restores_seen_ = watched().tag().restores;
  return {};
}

void RollbackRing::store_hashes(SavedTick& present) {
  present.checksum.reset();
  present.digest.reset();
  if (saves_checksums_) present.checksum = checksum(present);
  if (saves_digests_) present.digest = history_.digest(present.mark);
}

Result<> RollbackRing::restart(Tick at) {
  if (observer != nullptr) observer->will_restart(at);
  saved_.forget_after(INT64_MIN);
  history_.forget_future();
  restarted_at_ = newest_ = present_ = oldest_ = tick_ = at;
  if (confirmed_) confirmed_ = at;
  is_load_unfinished_ = false;
  RWD_TRY(stage());
  saved_.commit();
  if (observer != nullptr) observer->restarted(saved_[0]);
  history_.forget_before(saved_[0].mark);
  return {};
}

Result<> RollbackRing::advance() {
  RWD_TRY(history_.check_not_in_listener());
  RWD_TRY(check_may_update_from(tick_));
  if (!is_load_unfinished_) forget_future();
  RWD_TRY(catch_up(LookForEdits::WhereCheap));
  return update();
}

void RollbackRing::forget_later_ticks() {
  if (std::exchange(newest_, present_) != present_) ++watched().tag().rollbacks;
}

/// Also drops the deltas that lead to those ticks.
void RollbackRing::forget_future() {
  forget_later_ticks();
  history_.forget_future();
}

Result<> RollbackRing::confirm(Tick tick) {
  if (tick > newest_)
    return fail(Reason::Usage, "tick {} cannot be confirmed: the newest is {}.", tick, newest_);
  // This may be the last call before the recorder closes, and its file must have the tick's edits.
  if (observer != nullptr && saved_.size() > 0 && present_ == newest_ && !is_load_unfinished_)
    RWD_TRY(catch_up(LookForEdits::WhereCheap));
  confirmed_ = std::max(tick, confirmed_.value_or(tick));
  if (observer != nullptr) observer->moved_on();
  return {};
}

void RollbackRing::hear_anew() {
  furthest_ = updating_ ? tick_ - 1 : tick_;
  keys_.start_anew_after(furthest_);
}

/// Makes the next tick and saves it.
Result<> RollbackRing::update() {
  if (tick_ != present_) saved_.forget_after(present_);
  const SavedTick& from = *saved_at(present_);
  history_.rewind_mirror(from.mark);
  if (observer != nullptr) observer->update_begins(from);
  {
    updating_ = true;
    const OnExit end([&] { updating_ = false; });
    game_.update(tick_++);
  }
  furthest_ = std::max(furthest_, tick_);
  RWD_TRY(stage());
  if (observer != nullptr) observer->update_ended();
  saved_.commit();
  newest_ = present_ = tick_;
  oldest_ = std::max(oldest_, tick_ - window_);
  for (std::size_t i = 0; observer != nullptr && saved_[i].tick < oldest_; ++i)
    observer->settled(saved_[i]);
  if (observer != nullptr) observer->moved_on();
  keys_.forget_before(oldest_);
  saved_.forget_before(oldest_);
  history_.forget_before(saved_[0].mark);
  return {};
}

const SavedTick* RollbackRing::saved_at(Tick at) const {
  const SavedTick* saved = at <= newest_ ? saved_.at_or_before(at) : nullptr;
  return saved != nullptr && saved->tick == at ? saved : nullptr;
}

Result<const SavedTick*> RollbackRing::find(Tick at) {
  if (const SavedTick* saved = saved_at(at)) return saved;
  if (at >= oldest_ && at <= newest_tick())
    return fail(Reason::Usage, "tick {} was not saved, because its update failed.", at);
  Error error = fail(Reason::Usage, "tick {} is not in the window, which has ticks {} to {}.", at,
                     oldest_, newest_tick());
  if (at < oldest_ && restarted_at_ == oldest_)
    error.message += " A reset or a restore has started the history there.";
  if (at > newest_ && at <= furthest_) {
    if (const std::optional<Difference> edit = edit_at(*saved_at(newest_)))
      error.message += fmt::format(" The game has edited that last one, in {}.", edit->text());
  }
  return error;
}

void RollbackRing::let_game_load(Bytes blob, const Changes& changes) {
  game_.load(blob, changes);
  history_.game_has_loaded();  // NOLINT(readability-static-accessed-through-instance)
}

Result<> RollbackRing::load(Tick target, WorldHistory::Future future) {
  RWD_LET(saved, find(target));
  RWD_TRY(history_.check_not_in_listener());
  if (tick_ != present_) history_.leave_unsaved_world(saved_at(present_)->mark);
  history_.restore(saved->mark, future, changes_);
  present_ = tick_ = target;
  is_load_unfinished_ = true;
  let_game_load(saved->blob, changes_);
  is_load_unfinished_ = false;
  just_loaded_ = true;
  forgotten_seen_ = watched().tag().forgotten;
  restores_seen_ = watched().tag().restores;
  return {};
}

Result<> RollbackRing::rewind_to(Tick target) {
  if (const Result<> caught_up = catch_up(LookForEdits::Everywhere); !caught_up) {
    // A world that cannot be saved can still be left.
    if (saved_.size() == 0 || (target == present_ && !is_load_unfinished_)) return caught_up;
    history_.leave_unsaved_world(saved_at(present_)->mark);
  }
  return load(target, WorldHistory::Future::Kept);
}

/// Goes back for good.
Result<> RollbackRing::start_again_from(Tick from, WorldHistory::Future future) {
  forget_future();
  const OnExit forget([&] { forget_later_ticks(); });  // Even if the game's `load` throws.
  return load(from, future);
}

Result<> RollbackRing::resimulate_from(Tick from) {
  const Tick present = tick_;
  RWD_TRY(find(from));
  if (from > present)
    return fail(Reason::Usage, "tick {} lies ahead of the world, which is at tick {}.", from,
                present);
  RWD_TRY(check_may_update_from(from));
  RWD_TRY(check_crosses_no_edit(from, "resimulating"));
  RWD_TRY(start_again_from(from, WorldHistory::Future::Lost));
  while (tick_ < present) RWD_TRY(update());
  return {};
}

Result<> RollbackRing::sync_test(Tick ticks) {
  const Tick earliest = std::max(oldest_, confirmed_.value_or(oldest_));
  if (ticks < 1 || tick_ <= earliest)
    return fail(Reason::Usage,
                "the sync test has no tick to simulate again. Call it after advance and before "
                "confirm, with a window "
                "of at least 1.");
  const Tick present = tick_;
  const Tick from = present - std::min(ticks, present - earliest);
  for (Tick at = from; at <= present; ++at) RWD_TRY(find(at));
  RWD_LET(edit, watched().find_scenery_edit());
  if (edit) return scenery_was_edited(Reason::Diverged, present, *edit);
  RWD_TRY(check_crosses_no_edit(from, "a sync test"));

  sync_test_.begin();
  RWD_TRY(start_again_from(from, WorldHistory::Future::Kept));
  sync_test_.loaded();
  for (WorldHistory::Mark mark = saved_at(from)->mark; tick_ < present;) {
    const SavedTick& first_time = *saved_.at_or_before(tick_ + 1);
    sync_test_.recall(tick_ + 1, std::exchange(mark, first_time.mark), first_time.mark,
                      first_time.blob, first_time.follows_load);
    RWD_TRY(update());
    sync_test_.note(check_float_mode(float_mode_));
    sync_test_.check_same(tick_, saved_at(tick_)->blob);
  }
  return sync_test_.verdict();
}

Result<> RollbackRing::reset(const Snapshot& snapshot, Tick at) {
  RWD_LET(changes, restore(world_, snapshot));
  // A resync goes back over ticks that the player has heard, unlike a new match.
  const bool is_all_new = at > furthest_ || (at == first_tick_ && at < oldest_);
  tick_ = at;
  if (is_all_new) hear_anew();
  let_game_load(snapshot.blob(), changes);
  return restart(at);
}

Result<Snapshot> RollbackRing::snapshot(Tick at) {
  RWD_LET(saved, find(at));
  return history_.snapshot(saved->mark, saved->blob, float_mode_);
}

std::uint64_t RollbackRing::checksum(const SavedTick& saved) {
  return saved.checksum ? *saved.checksum : history_.checksum(saved.mark, saved.blob);
}

Result<std::uint64_t> RollbackRing::checksum(Tick at) {
  RWD_LET(saved, find(at));
  saves_checksums_ = saves_checksums_ || at < tick_;
  return checksum(*saved);
}

Result<std::uint64_t> RollbackRing::digest(Tick at) {
  RWD_LET(saved, find(at));
  saves_digests_ = saves_digests_ || at < tick_;
  return saved->digest ? *saved->digest : history_.digest(saved->mark);
}

}  // namespace rwd
