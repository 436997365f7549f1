#include "snapshot/world_history.h"

#include "snapshot/base/fail.h"

namespace rwd {

Result<WorldHistory::Mark> WorldHistory::save() {
  RWD_TRY(watched_.look());
  const Tracker& tracker = watched_.tracker;
  IdentitiesDelta& delta = identities_log_.delta;
  delta.clear();
  if (std::exchange(tracker_version_, tracker.version()) != tracker.version())
    diff_identities(identities_, tracker.identities(), delta);
  if (!delta.is_empty()) {
    apply_delta(delta, identities_);
    identities_log_.past.push(delta);
  }
  return now();
}

void WorldHistory::forget_before(Mark mark) {
  state_log_.past.drop_up_to(mark.state);
  identities_log_.past.drop_up_to(mark.identities);
}

Result<> WorldHistory::restore(Mark mark, Future future, Changes& changes) {
  const bool same =
      mark.identities == now().identities && tracker_version_ == watched_.tracker.version();
  state_log_.future.drop_up_to(state_log_.future.end());
  identities_log_.future.drop_up_to(identities_log_.future.end());
  go_back(mark, future);
  if (!same) tracker_version_.reset();
  return watched_.restore(identities_, same, changes);
}

void WorldHistory::rewind_mirror(Mark mark) {
  if (mark.state == now().state && mark.identities == now().identities) return;
  go_back(mark, Future::Lost);
  tracker_version_.reset();
  watched_.mirror.set_knows_scenery(false);
}

void WorldHistory::go_back(Mark mark, Future future) {
  const auto rewind = [&](auto& logs, std::uint64_t position, auto apply) {
    while (logs.past.end() > position)
      logs.move(logs.past, future == Future::Kept ? &logs.future : nullptr, apply);
  };
  rewind(state_log_, mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  rewind(identities_log_, mark.identities, [&](auto& delta) { apply_delta(delta, identities_); });
}

void WorldHistory::go_forward(Mark mark) {
  const auto redo = [](auto& logs, std::uint64_t position, auto apply) {
    while (logs.past.end() < position) logs.move(logs.future, &logs.past, apply);
  };
  redo(state_log_, mark.state, [&](auto& delta) { watched_.mirror.apply(delta); });
  redo(identities_log_, mark.identities, [&](auto& delta) { apply_delta(delta, identities_); });
}

void WorldHistory::replay(Mark from, Mark to, SavedWorld& copy) {
  const auto redo = [](auto& logs, std::uint64_t count, auto& target) {
    for (; count > 0; --count)
      logs.move(logs.future, nullptr, [&](auto& delta) { apply_delta(delta, target); });
  };
  redo(state_log_, to.state - from.state, copy.state);
  redo(identities_log_, to.identities - from.identities, copy.identities);
}

}  // namespace rwd
