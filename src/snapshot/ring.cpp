#include "snapshot/ring.h"

#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/identity/world_tag.h"

namespace rwd {

RollbackRing::RollbackRing(b2World& world, Game& game, RollbackOptions options)
    : game_(game),
      window_(std::max<Tick>(options.window_ticks, 0)),
      first_tick_(options.first_tick),
      tick_(first_tick_),
      oldest_(tick_),
      newest_(tick_),
      furthest_(tick_),
      watched_(world, recognition::rollback, options.fixed_scenery) {}

RollbackRing::~RollbackRing() {
  if (observer != nullptr) observer->ring_ends();
}

Result<> RollbackRing::check_may_enter() {
  if (busy_)
    return fail(Reason::Usage, "a Rollback cannot be called from the game's update, save or load.");
  RWD_TRY(check_between_steps(watched_.world));
  if (saved_.size() == 0) float_mode_ = current_float_mode();
  return check_float_mode(float_mode_);
}

/// A restore that the ring has not made would be undone by the next rollback. But a game may also
/// look ahead and then restore the present, which must not cost it the history.
Result<> RollbackRing::catch_up() {
  if (saved_.size() != 0 && restore_count(watched_.world) == restores_seen_) return {};
  RWD_TRY(stage());
  if (saved_.size() == 0) {
    saved_.commit();
    return {};
  }
  const SavedTick* present = saved_at(tick_);
  return present != nullptr && checksum(*present) == checksum(saved_.stage()) ? Result<>()
                                                                              : restart(tick_);
}

Result<> RollbackRing::stage() {
  RWD_LET(mark, history_.save());
  SavedTick& saved = saved_.stage();
  saved.tick = tick_;
  saved.mark = mark;
  saved.follows_load = std::exchange(just_loaded_, false);
  saved.blob.clear();
  game_.save(saved.blob);
  LiveState& state = watched_.mirror.live();
  saved.checksum = saves_checksums_ ? std::optional(state.checksum(saved.blob)) : std::nullopt;
  saved.digest = saves_digests_ ? std::optional(state.peer_digest()) : std::nullopt;
  restores_seen_ = restore_count(watched_.world);
  return {};
}

Result<> RollbackRing::restart(Tick at) {
  if (observer != nullptr) observer->will_restart(at);
  if (const SavedTick* replaced = saved_at(at)) history_.rewind_mirror(replaced->mark);
  saved_.forget_after(INT64_MIN);
  restarted_at_ = newest_ = oldest_ = tick_ = at;
  RWD_TRY(stage());
  saved_.commit();
  if (observer != nullptr) observer->restarted(saved_[0]);
  history_.forget_before(saved_[0].mark);
  return {};
}

Result<> RollbackRing::update() {
  if (tick_ != newest_) saved_.forget_after(newest_);
  const SavedTick& from = *saved_at(newest_);
  history_.rewind_mirror(from.mark);
  if (observer != nullptr) observer->update_begins(from);
  {
    updating_ = true;
    const OnExit end([&] { updating_ = false; });
    game_.update(tick_++);
  }
  furthest_ = std::max(furthest_, tick_);
  RWD_TRY(stage());
  if (observer != nullptr) observer->update_ended(saved_.stage());
  saved_.commit();
  newest_ = tick_;
  oldest_ = std::max(oldest_, tick_ - window_);
  for (std::size_t i = 0; observer != nullptr && saved_[i].tick < oldest_; ++i)
    observer->settled(saved_[i]);
  saved_.forget_before(oldest_);
  history_.forget_before(saved_[0].mark);
  return {};
}

const SavedTick* RollbackRing::saved_at(Tick at) const {
  const SavedTick* saved = at <= newest_ ? saved_.at_or_before(at) : nullptr;
  return saved != nullptr && saved->tick == at ? saved : nullptr;
}

Result<const SavedTick*> RollbackRing::find(Tick at) const {
  if (const SavedTick* saved = saved_at(at)) return saved;
  if (at >= oldest_ && at <= tick_)
    return fail(Reason::Usage, "tick {} was not saved, because its update failed.", at);
  return fail(Reason::Usage, "tick {} is not in the window, which has ticks {} to {}.{}", at,
              oldest_, tick_,
              at < oldest_ && restarted_at_ == oldest_
                  ? " A reset or a restore has started the history there."
                  : "");
}

Result<> RollbackRing::load(Tick target, WorldHistory::Future future) {
  RWD_LET(saved, find(target));
  RWD_TRY(history_.restore(saved->mark, future, changes_));
  newest_ = tick_ = target;
  game_.load(saved->blob, changes_);
  just_loaded_ = true;
  restores_seen_ = restore_count(watched_.world);
  return {};
}

Result<> RollbackRing::rewind_to(Tick target) { return load(target, WorldHistory::Future::Lost); }

Result<> RollbackRing::resimulate_from(Tick from) {
  const Tick present = tick_;
  RWD_TRY(load(from, WorldHistory::Future::Lost));
  while (tick_ < present) RWD_TRY(update());
  return {};
}

Result<> RollbackRing::sync_test(Tick ticks) {
  if (ticks < 1 || tick_ == oldest_)
    return fail(Reason::Usage,
                "the sync test has no tick to simulate again. Call it after advance, with a window "
                "of at least 1.");
  const Tick present = tick_;
  const Tick from = present - std::min(ticks, present - oldest_);
  for (Tick at = from; at <= present; ++at) RWD_TRY(find(at));
  RWD_TRY(watched_.look());
  RWD_LET(edit, watched_.find_scenery_edit());
  if (edit) return scenery_was_edited(Reason::Diverged, present, *edit);

  sync_test_.begin(history_.identities());
  RWD_TRY(load(from, WorldHistory::Future::Kept));
  RWD_TRY(watched_.tracker.identify(watched_.world));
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
  if (at > furthest_ || (at == first_tick_ && at < oldest_)) furthest_ = at;
  tick_ = at;
  game_.load(snapshot.blob(), changes);
  return restart(at);
}

Result<Snapshot> RollbackRing::snapshot(Tick at) {
  RWD_LET(saved, find(at));
  return history_.visit(saved->mark, [&](LiveState& state, const Identities& identities) {
    return snapshot_of({state.get(), identities, saved->blob}, float_mode_);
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
                        [](LiveState& state, const Identities&) { return state.peer_digest(); });
}

}  // namespace rwd
