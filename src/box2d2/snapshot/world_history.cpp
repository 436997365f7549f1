#include "box2d2/snapshot/world_history.h"

#include "base/fail.h"
#include "box2d2/identity/serial.h"
#include "box2d2/live/between_steps.h"
#include "box2d2/live/own_callbacks.h"

namespace rwd {

Result<> WorldHistory::check_between_steps() { return rwd::check_between_steps(watched_.world); }

Result<> WorldHistory::check_no_edit_half_done() const {
  return rwd::check_no_edit_half_done(watched_.world);
}

/// Without a listener no code of the game's runs during an edit, so the walk can be spared.
Result<> WorldHistory::check_not_in_listener() const {
  return has_own_listener(watched_.world) ? check_no_edit_half_done() : Result<>();
}

Result<WorldHistory::Mark> WorldHistory::save() {
  RWD_TRY(watched_.look());
  Tracker& tracker = watched_.tracker;
  IdentitiesDelta& delta = identities_undo_;
  const Unmoved equal = std::exchange(equal_to_tracker_, all_unmoved);
  diff_identities(identities_, tracker.identities(), fewer(equal, tracker.take_steady_rows()),
                  delta);
  if (!delta.is_empty()) {
    apply_delta(delta, identities_);
    identity_trail_.add(delta);
  }
  return now();
}

void WorldHistory::forget_before(Mark mark) {
  states_.forget_before(mark.state);
  identity_trail_.forget_before(mark.identities);
}

void WorldHistory::forget_future() {
  states_.forget_future();
  identity_trail_.forget_future();
}

void WorldHistory::restore(Mark mark, Future future, Changes& changes) {
  if (future == Future::Kept) {
    go_to(mark);
  } else {
    forget_future();
    go_back_for_good(mark);
  }
  watched_.restore(identities_, changes);
}

void WorldHistory::rewind_mirror(Mark mark) {
  const bool has_moved = mark.state != now().state;
  go_back_for_good(mark);
  if (has_moved) watched_.mirror.note_parted_from_world();
}

void WorldHistory::leave_unsaved_world(Mark mark) {
  rewind_mirror(mark);
  watched_.mirror.note_parted_from_world();
}

std::uint64_t WorldHistory::checksum(Mark mark, Bytes blob) {
  return visit(mark, [&](LiveState& state, const Identities&) { return state.checksum(blob); });
}

std::uint64_t WorldHistory::digest(Mark mark) {
  return visit(mark, [](LiveState& state, const Identities&) { return state.digest_by_age(); });
}

Snapshot WorldHistory::snapshot(Mark mark, const Buffer& blob, FloatMode float_mode) {
  return visit(mark, [&](LiveState& state, const Identities& identities) {
    return snapshot_of({state.get(), identities, blob}, numbered_world(watched_.world), float_mode);
  });
}

std::optional<Difference> WorldHistory::difference(Mark a, const Buffer& blob_a, Mark b,
                                                   const Buffer& blob_b) {
  const auto world_at = [&](Mark mark, const Buffer& blob) {
    return visit(mark, [&](LiveState& state, const Identities& identities) {
      return SavedWorld{state.get(), identities, blob};
    });
  };
  return difference_beyond_ids(world_at(a, blob_a), world_at(b, blob_b));
}

void WorldHistory::go_to(Mark mark) {
  states_.go_to(mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  identity_trail_.go_to(mark.identities, [&](auto& delta) { apply(delta); });
}

void WorldHistory::go_back_for_good(Mark mark) {
  states_.go_back_for_good(mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  identity_trail_.go_back_for_good(mark.identities, [&](auto& delta) { apply(delta); });
}

void WorldHistory::apply(IdentitiesDelta& delta) {
  equal_to_tracker_ = fewer(equal_to_tracker_, {delta.of<Identity<b2Body>>().first_row(),
                                                delta.of<Identity<b2Fixture>>().first_row()});
  apply_delta(delta, identities_);
}

void WorldHistory::replay(Mark from, Mark to, SavedWorld& copy) {
  states_.spend_future(to.state - from.state, [&](auto& delta) { apply_delta(delta, copy.state); });
  identity_trail_.spend_future(to.identities - from.identities,
                               [&](auto& delta) { apply_delta(delta, copy.identities); });
}

}  // namespace rwd
