#include "box2d2/snapshot/world_history.h"

#include "base/fail.h"

namespace rwd {

Result<WorldHistory::Mark> WorldHistory::save() {
  RWD_TRY(watched_.look());
  const Tracker& tracker = watched_.tracker;
  IdentitiesDelta& delta = identities_undo_;
  delta.clear();
  if (std::exchange(tracker_version_, tracker.identities_version()) != tracker.identities_version())
    diff_identities(identities_, tracker.identities(), delta);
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

void WorldHistory::restore(Mark mark, Future future, Looked looked, Changes& changes) {
  const bool same = mark.identities == now().identities &&
                    tracker_version_ == watched_.tracker.identities_version();
  states_.forget_future();
  identity_trail_.forget_future();
  future == Future::Kept ? go_to(mark) : go_back_for_good(mark);
  if (!same) tracker_version_.reset();
  clear(changes);
  if (!same || !watched_.restore_values(looked)) watched_.restore(identities_, changes);
}

void WorldHistory::rewind_mirror(Mark mark) {
  if (mark.state == now().state && mark.identities == now().identities) return;
  go_back_for_good(mark);
  tracker_version_.reset();
  watched_.mirror.note_parted_from_world();
}

void WorldHistory::go_to(Mark mark) {
  states_.go_to(mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  identity_trail_.go_to(mark.identities, [&](auto& delta) { apply_delta(delta, identities_); });
}

void WorldHistory::go_back_for_good(Mark mark) {
  states_.go_back_for_good(mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  identity_trail_.go_back_for_good(mark.identities,
                                   [&](auto& delta) { apply_delta(delta, identities_); });
}

void WorldHistory::replay(Mark from, Mark to, SavedWorld& copy) {
  states_.spend_future(to.state - from.state, [&](auto& delta) { apply_delta(delta, copy.state); });
  identity_trail_.spend_future(to.identities - from.identities,
                               [&](auto& delta) { apply_delta(delta, copy.identities); });
}

}  // namespace rwd
