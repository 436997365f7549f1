#include "ring/ring.h"

#include "box2d2/identity/serial.h"
#include "box2d2/live/between_steps.h"
#include "box2d2/live/float_mode.h"
#include "box2d2/live/own_callbacks.h"
#include "box2d2/live/world_tag.h"

namespace rwd {

RollbackRing::RollbackRing(b2World& world, Game& game, RollbackOptions options)
    : game_(game),
      window_(std::max<Tick>(options.window_ticks, 0)),
      first_tick_(options.first_tick),
      tick_(first_tick_),
      oldest_(tick_),
      present_(tick_),
      newest_(tick_),
      furthest_(tick_),
      watched_(world, options.fixed_scenery) {}

RollbackRing::~RollbackRing() {
  if (observer != nullptr) observer->ring_ends();
}

Result<> RollbackRing::check_may_enter() {
  if (busy_)
    return fail(Reason::Usage, "a Rollback cannot be called from the game's update, save or load.");
  constexpr Tick far = INT64_MAX / 4;
  if (tick_ < -far || tick_ > far)
    return fail(Reason::Usage, "the ring's tick is too large to count with.");
  RWD_TRY(check_between_steps(watched_.world));
  if (saved_.size() == 0) float_mode_ = current_float_mode();
  return check_float_mode(float_mode_);
}

/// Without a listener no code of the game's runs during an edit, so the walk can be spared.
Result<> RollbackRing::check_not_in_listener() const {
  return has_own_listener(watched_.world) ? check_no_edit_half_done(watched_.world) : Result<>();
}

Result<> RollbackRing::catch_up(LookForEdits where) {
  if (saved_.size() == 0) {
    RWD_TRY(check_no_edit_half_done(watched_.world));
    RWD_TRY(stage());
    saved_.commit();
    return {};
  }
  if (is_load_unfinished_ && where != LookForEdits::Nowhere)
    return fail(Reason::Usage,
                "the game's `load` of tick {} has failed. Call rewind_to or reset first.", tick_);
  if (is_load_unfinished_) return {};
  const bool was_restored = tag_of(watched_.world).restores != restores_seen_;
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
  if (everywhere || !watched_.seems_unchanged()) {
    RWD_LET(now, history_.save());
    mark = now;
  }
  const bool world_differs = mark.state != present.mark.state;
  if (world_differs) RWD_TRY(check_no_edit_half_done(watched_.world));
  blob_.clear();
  game_.save(blob_);
  const bool differs = world_differs || !same_rows(blob_, present.blob);
  const std::uint32_t forgotten = tag_of(watched_.world).forgotten;
  const bool has_forgotten = std::exchange(forgotten_seen_, forgotten) != forgotten;

  // The next rollback would undo a restore that the ring has not made. But a game may also look
  // ahead and then restore the present, which must not cost it the history.
  restores_seen_ = tag_of(watched_.world).restores;
  if (was_restored && differs) {
    const std::uint64_t now = watched_.mirror.live().checksum(blob_);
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
  const auto world_at = [&](WorldHistory::Mark mark, const Buffer& blob) {
    return history_.visit(mark, [&](LiveState& state, const Identities& identities) {
      return SavedWorld{state.get(), identities, blob};
    });
  };
  std::optional<Difference> edit;
  if (saved.unedited_mark) {
    edit = difference_beyond_ids(world_at(*saved.unedited_mark, saved.unedited_blob),
                                 world_at(saved.mark, saved.blob));
  }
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
  forgotten_seen_ = tag_of(watched_.world).forgotten;
  restores_seen_ = tag_of(watched_.world).restores;
  return {};
}

void RollbackRing::store_hashes(SavedTick& present) {
  LiveState& state = watched_.mirror.live();
  present.checksum = saves_checksums_ ? std::optional(state.checksum(present.blob)) : std::nullopt;
  present.digest = saves_digests_ ? std::optional(state.digest_by_age()) : std::nullopt;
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
  RWD_TRY(check_not_in_listener());
  RWD_TRY(check_may_update_from(tick_));
  if (!is_load_unfinished_) forget_future();
  RWD_TRY(catch_up(LookForEdits::WhereCheap));
  return update();
}

void RollbackRing::forget_later_ticks() {
  if (std::exchange(newest_, present_) != present_) ++tag_of(watched_.world).rollbacks;
}

/// Also drops the deltas that lead to those ticks.
void RollbackRing::forget_future() {
  forget_later_ticks();
  history_.forget_future();
}

Result<> RollbackRing::confirm(Tick tick) {
  if (tick > newest_)
    return fail(Reason::Usage, "tick {} cannot be confirmed: the newest is {}.", tick, newest_);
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

Result<> RollbackRing::load(Tick target, WorldHistory::Future future) {
  RWD_LET(saved, find(target));
  RWD_TRY(check_not_in_listener());
  if (tick_ != present_) leave_unsaved_world();
  history_.restore(saved->mark, future, changes_);
  present_ = tick_ = target;
  is_load_unfinished_ = true;
  game_.load(saved->blob, changes_);
  is_load_unfinished_ = false;
  just_loaded_ = true;
  forgotten_seen_ = tag_of(watched_.world).forgotten;
  restores_seen_ = tag_of(watched_.world).restores;
  return {};
}

/// The world has gone on from the present in a way that the ring has not saved.
void RollbackRing::leave_unsaved_world() {
  history_.rewind_mirror(saved_at(present_)->mark);
  watched_.mirror.note_parted_from_world();
}

Result<> RollbackRing::rewind_to(Tick target) {
  if (const Result<> caught_up = catch_up(LookForEdits::Everywhere); !caught_up) {
    // A world that cannot be saved can still be left.
    if (saved_.size() == 0 || (target == present_ && !is_load_unfinished_)) return caught_up;
    leave_unsaved_world();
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
  RWD_LET(edit, watched_.find_scenery_edit());
  if (edit) return scenery_was_edited(Reason::Diverged, present, *edit);
  RWD_TRY(check_crosses_no_edit(from, "a sync test"));

  sync_test_.begin(history_.identities());
  RWD_TRY(start_again_from(from, WorldHistory::Future::Kept));
  watched_.tracker.identify(watched_.world);
  sync_test_.loaded(watched_.mirror.state(), history_.identities(), watched_.tracker.identities());
  for (WorldHistory::Mark mark = saved_at(from)->mark; tick_ < present;) {
    const SavedTick& first_time = *saved_.at_or_before(tick_ + 1);
    history_.replay(std::exchange(mark, first_time.mark), first_time.mark, sync_test_.first_time);
    sync_test_.first_time.blob = first_time.blob;
    sync_test_.check_user_data(tick_ + 1, first_time.follows_load);
    RWD_TRY(update());
    sync_test_.note(check_float_mode(float_mode_));
    sync_test_.check_same(tick_, watched_.mirror.state(), history_.identities(),
                          saved_at(tick_)->blob);
  }
  return sync_test_.verdict();
}

Result<> RollbackRing::reset(const Snapshot& snapshot, Tick at) {
  RWD_LET(changes, restore(watched_.world, snapshot));
  // A resync goes back over ticks that the player has heard, unlike a new match.
  const bool is_all_new = at > furthest_ || (at == first_tick_ && at < oldest_);
  tick_ = at;
  if (is_all_new) hear_anew();
  game_.load(snapshot.blob(), changes);
  return restart(at);
}

Result<Snapshot> RollbackRing::snapshot(Tick at) {
  RWD_LET(saved, find(at));
  return history_.visit(saved->mark, [&](LiveState& state, const Identities& identities) {
    return snapshot_of({state.get(), identities, saved->blob}, numbered_world(watched_.world),
                       float_mode_);
  });
}

std::uint64_t RollbackRing::checksum(const SavedTick& saved) {
  if (saved.checksum) return *saved.checksum;
  return history_.visit(
      saved.mark, [&](LiveState& state, const Identities&) { return state.checksum(saved.blob); });
}

Result<std::uint64_t> RollbackRing::checksum(Tick at) {
  RWD_LET(saved, find(at));
  saves_checksums_ = saves_checksums_ || at < tick_;
  return checksum(*saved);
}

Result<std::uint64_t> RollbackRing::digest(Tick at) {
  RWD_LET(saved, find(at));
  saves_digests_ = saves_digests_ || at < tick_;
  if (saved->digest) return *saved->digest;
  return history_.visit(saved->mark,
                        [](LiveState& state, const Identities&) { return state.digest_by_age(); });
}

}  // namespace rwd
