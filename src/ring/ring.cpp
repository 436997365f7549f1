#include "ring/ring.h"

#include "box2d2/identity/serial.h"
#include "box2d2/identity/world_tag.h"
#include "box2d2/live/between_steps.h"
#include "box2d2/live/float_mode.h"

namespace rwd {

RollbackRing::RollbackRing(b2World& world, Game& game, RollbackOptions options)
    : game_(game),
      window_(std::max<Tick>(options.window_ticks, 0)),
      first_tick_(options.first_tick),
      tick_(first_tick_),
      oldest_(tick_),
      newest_(tick_),
      furthest_(tick_),
      watched_(world, options.fixed_scenery) {}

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

Result<> RollbackRing::catch_up(LookForEdits where) {
  if (saved_.size() == 0) {
    RWD_TRY(check_no_edit_half_done(watched_.world));
    RWD_TRY(stage());
    saved_.commit();
    return {};
  }
  const bool was_restored = tag_of(watched_.world).restores != restores_seen_;
  // After an update that failed, the present has not been saved.
  if (tick_ != newest_) return was_restored ? restart(tick_) : Result<>();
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
  if (std::exchange(forgotten_seen_, forgotten) != forgotten) present.has_forgotten = true;

  // The next rollback would undo a restore that the ring has not made. But a game may also look
  // ahead and then restore the present, which must not cost it the history.
  restores_seen_ = tag_of(watched_.world).restores;
  if (was_restored && differs) {
    const std::uint64_t now = watched_.mirror.live().checksum(blob_);
    if (checksum(present) != now) return restart(tick_);
  }
  if (!differs && mark.identities == present.mark.identities) return {};

  if (differs && !present.unedited_mark) {
    present.unedited_mark = present.mark;
    present.unedited_blob = present.blob;
  }
  if (differs) present.blob.swap(blob_);
  present.mark = mark;
  present.follows_load = present.follows_load || just_loaded_;
  store_hashes(present);
  if (observer != nullptr) observer->edited(present);
  return {};
}

Result<> RollbackRing::check_crosses_no_edit(Tick from, std::string_view what) {
  const auto world_at = [&](WorldHistory::Mark mark, const Buffer& blob) {
    return history_.visit(mark, [&](LiveState& state, const Identities& identities) {
      return SavedWorld{state.get(), identities, blob};
    });
  };
  for (Tick at = newest_; at > from; --at) {
    const SavedTick* saved = saved_at(at);
    if (saved == nullptr) continue;
    std::optional<Difference> edit;
    if (saved->unedited_mark) {
      edit = difference_beyond_ids(world_at(*saved->unedited_mark, saved->unedited_blob),
                                   world_at(saved->mark, saved->blob));
    }
    if (!edit && saved->has_forgotten)
      edit = Difference{.field = "forgotten", .a = {"a", false}, .b = {"b", true}};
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
  restarted_at_ = newest_ = oldest_ = tick_ = at;
  RWD_TRY(stage());
  saved_.commit();
  if (observer != nullptr) observer->restarted(saved_[0]);
  history_.forget_before(saved_[0].mark);
  return {};
}

Result<> RollbackRing::advance() {
  RWD_TRY(check_no_edit_under_way(watched_.world));
  RWD_TRY(catch_up(LookForEdits::WhereCheap));
  return update();
}

/// Makes the next tick and saves it.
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
  if (observer != nullptr) observer->update_ended();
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

Result<> RollbackRing::load(Tick target, WorldHistory::Future future, Looked looked) {
  RWD_LET(saved, find(target));
  RWD_TRY(check_no_edit_under_way(watched_.world));
  history_.restore(saved->mark, future, tick_ == newest_ ? looked : Looked::Earlier, changes_);
  if (target < tick_) ++tag_of(watched_.world).rollbacks;
  newest_ = tick_ = target;
  game_.load(saved->blob, changes_);
  just_loaded_ = true;
  forgotten_seen_ = tag_of(watched_.world).forgotten;
  restores_seen_ = tag_of(watched_.world).restores;
  return {};
}

Result<> RollbackRing::rewind_to(Tick target) {
  return load(target, WorldHistory::Future::Lost, Looked::Earlier);
}

Result<> RollbackRing::resimulate_from(Tick from) {
  const Tick present = tick_;
  RWD_TRY(find(from));
  RWD_TRY(check_crosses_no_edit(from, "resimulating"));
  RWD_TRY(load(from, WorldHistory::Future::Lost, Looked::JustNow));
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
  RWD_LET(edit, watched_.find_scenery_edit());
  if (edit) return scenery_was_edited(Reason::Diverged, present, *edit);
  RWD_TRY(check_crosses_no_edit(from, "a sync test"));

  sync_test_.begin(history_.identities());
  RWD_TRY(load(from, WorldHistory::Future::Kept, Looked::JustNow));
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
  if (at > furthest_ || (at == first_tick_ && at < oldest_)) furthest_ = at;
  tick_ = at;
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
