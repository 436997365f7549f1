#include "snapshot/ring.h"

#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/identity/changes.h"
#include "snapshot/identity/world_tag.h"
#include "snapshot/state/digest.h"
#include "snapshot/state/tables.h"
#include "snapshot/sync_checks.h"

namespace rwd {

RollbackRing::RollbackRing(b2World& world, Game& game, RollbackOptions options)
    : world_(world),
      game_(game),
      window_(std::max<Tick>(options.window_ticks, 0)),
      first_tick_(options.first_tick),
      tick_(first_tick_),
      oldest_(tick_),
      furthest_(tick_) {}

RollbackRing::~RollbackRing() {
  if (observer != nullptr) observer->ring_ends();
}

Result<> RollbackRing::check_may_enter() {
  if (busy_)
    return fail(Reason::Usage, "a Rollback cannot be called from the game's update, save or load.");
  RWD_TRY(check_between_steps(world_));
  if (saved_.size() == 0) float_mode_ = current_float_mode();
  return check_float_mode(float_mode_);
}

/// A restore that the ring has not made would be undone by the next rollback. But a game may also
/// look ahead and then restore the present, which must not cost it the history.
Result<> RollbackRing::catch_up() {
  if (saved_.size() != 0 && restore_count(world_) == restores_seen_) return {};
  RWD_TRY(stage());
  if (saved_.size() == 0) {
    saved_.commit();
  } else if (const auto present = find(tick_);
             !present || checksum(**present) != checksum(saved_.stage())) {
    restart_from_staged();
  }
  return {};
}

Result<> RollbackRing::stage() {
  SavedTick& saved = saved_.stage();
  saved.tick = tick_;
  saved.follows_load = std::exchange(just_loaded_, false);
  RWD_TRY(tracker_.capture(world_, saved.state));
  copy_with_room(tracker_.identities().bodies, saved.identities.bodies);
  copy_with_room(tracker_.identities().fixtures, saved.identities.fixtures);
  copy_with_room(tracker_.identities().joints, saved.identities.joints);
  saved.blob.clear();
  game_.save(saved.blob);
  restores_seen_ = restore_count(world_);
  return {};
}

void RollbackRing::restart_from_staged() {
  if (observer != nullptr) observer->restarts(saved_.stage());
  saved_.forget_after(INT64_MIN);
  saved_.commit();
  restarted_at_ = oldest_ = tick_;
}

Result<> RollbackRing::update(Result<>* verdict) {
  if (observer != nullptr) observer->update_begins(*saved_.at_or_before(tick_));
  {
    const Raised updating(updating_);
    game_.update(tick_++);
  }
  furthest_ = std::max(furthest_, tick_);
  RWD_TRY(stage());
  if (observer != nullptr) observer->update_ended(saved_.stage());
  if (verdict != nullptr && *verdict) *verdict = check_float_mode(float_mode_);
  if (verdict != nullptr && *verdict)
    *verdict = check_same_tick(*saved_.at_or_before(tick_), saved_.stage());
  saved_.commit();
  oldest_ = std::max(oldest_, tick_ - window_);
  for (std::size_t i = 0; observer != nullptr && saved_[i].tick < oldest_; ++i)
    observer->settled(saved_[i]);
  saved_.forget_before(oldest_);
  return {};
}

const SavedTick* RollbackRing::saved_at(Tick at) const {
  const SavedTick* saved = saved_.at_or_before(at);
  return saved != nullptr && saved->tick == at ? saved : nullptr;
}

Result<const SavedTick*> RollbackRing::find(Tick at) const {
  if (const SavedTick* saved = at <= tick_ ? saved_at(at) : nullptr) return saved;
  if (at >= oldest_ && at <= tick_)
    return fail(Reason::Usage, "tick {} was not saved, because its update failed.", at);
  return fail(Reason::Usage, "tick {} is not in the window, which has ticks {} to {}.{}", at,
              oldest_, tick_,
              at < oldest_ && restarted_at_ == oldest_
                  ? " A reset or a restore has started the history there."
                  : "");
}

/// The later ticks stay until they are replaced or forgotten.
Result<> RollbackRing::load(Tick target) {
  RWD_LET(saved, find(target));
  RWD_TRY(tracker_.restore(world_, saved->state, saved->identities));
  list_changes(tracker_, saved->identities, changes_);
  tick_ = target;
  game_.load(saved->blob, changes_);
  just_loaded_ = true;
  restores_seen_ = restore_count(world_);
  return {};
}

Result<> RollbackRing::rewind_to(Tick target) {
  RWD_TRY(load(target));
  saved_.forget_after(target);
  return {};
}

Result<> RollbackRing::resimulate_from(Tick from) {
  const Tick present = tick_;
  RWD_TRY(load(from));
  while (tick_ < present) RWD_TRY(update());
  return {};
}

Result<> RollbackRing::sync_test(Tick ticks) {
  if (ticks < 1 || tick_ == oldest_)
    return fail(Reason::Usage,
                "the sync test has no tick to simulate again. Call it after advance.");
  const Tick present = tick_;
  RWD_TRY(load(present - std::min(ticks, present - oldest_)));
  RWD_TRY(tracker_.capture(world_, scratch_));
  Result<> verdict = check_user_data_is_back(saved_, tick_, present, tracker_.identities());
  while (tick_ < present) RWD_TRY(update(&verdict));
  return verdict;
}

Result<> RollbackRing::reset(const Snapshot& snapshot, Tick at) {
  RWD_LET(changes, restore(world_, snapshot));
  // A resync goes back over ticks that the player has heard, unlike a new match.
  if (at > furthest_ || (at == first_tick_ && at < oldest_)) furthest_ = at;
  tick_ = at;
  game_.load(snapshot.blob(), changes);
  RWD_TRY(stage());
  restart_from_staged();
  return {};
}

Result<Snapshot> RollbackRing::snapshot(Tick at) const {
  RWD_LET(saved, find(at));
  return snapshot_of(*saved, float_mode_);
}

std::uint64_t RollbackRing::checksum(const SavedWorld& saved) {
  list_order_.set_to_list_order(saved.state);
  list_order_.apply(saved.state, scratch_);
  return checksum_of(scratch_, saved.blob);
}

Result<std::uint64_t> RollbackRing::checksum(Tick at) {
  RWD_LET(saved, find(at));
  return checksum(*saved);
}

Result<std::uint64_t> RollbackRing::digest(Tick at) {
  RWD_LET(saved, find(at));
  read_poses(saved->state, poses_);
  for (Id id = 0; Pose & pose : poses_) pose.id = id++;
  return digest_of(poses_);
}

}  // namespace rwd
