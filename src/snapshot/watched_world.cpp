#include "snapshot/watched_world.h"

#include "snapshot/base/fail.h"
#include "snapshot/box2d/between_steps.h"
#include "snapshot/box2d/reconcile.h"
#include "snapshot/identity/changes.h"
#include "snapshot/identity/world_tag.h"

namespace rwd {

/// Whether the objects are the mirror's, apart from the fixtures of scenery.
bool WatchedWorld::is_foreground_known() {
  return has_fixed_scenery() && tracker.version() == mirrored_version_ && mirror.knows_scenery() &&
         tracker.is_up_to_date(world, &mirror.foreground().bodies);
}

Result<> WatchedWorld::look() {
  RWD_TRY(check_between_steps(world));
  if (is_foreground_known()) {
    RWD_LET(done, mirror.look_at_foreground(world, tracker.ids(), since_));
    if (done) return {};
  }
  const bool was_restored = restores_seen_ != restore_count(world);
  restores_seen_ = restore_count(world);
  const bool was_known = mirror.knows_scenery();
  mirror.set_knows_scenery(false);
  RWD_TRY(tracker.identify(world));
  RWD_TRY(mirror.look_at_everything(world, tracker.ids()));
  mirrored_version_ = tracker.version();
  if (has_fixed_scenery() && was_known && !was_restored) note_scenery_edit();
  return {};
}

Result<> WatchedWorld::look_after_step(Since since) {
  if (since != Since::Anything) {
    RWD_LET(done, mirror.look_at_foreground(world, tracker.ids(), since));
    if (done) return {};
  }
  return mirror.look_at_everything(world, tracker.ids());
}

Result<> WatchedWorld::restore(const Identities& then, bool same, Changes& changes) {
  clear(changes);
  const bool knows_foreground = same && is_foreground_known();
  same = same && (knows_foreground || tracker.is_up_to_date(world)) &&
         has_same_gears(tracker.ids(), mirror.state());
  if (same && knows_foreground && mirror.write_foreground(world, tracker.ids())) {
    tracker.note_own_restore(world, mirror.state());
  } else if (same && (!knows_foreground || tracker.is_up_to_date(world))) {
    mirror.write_everything(world, tracker.ids());
    tracker.note_own_restore(world, mirror.state());
  } else {
    RWD_TRY(tracker.restore(world, mirror.state(), then));
    list_changes(tracker, then, changes);
    mirror.note_equal_to(world);
  }
  mirrored_version_ = tracker.version();
  restores_seen_ = restore_count(world);
  return {};
}

/// A look at everything takes in such an edit by chance, so the next check would not find it.
void WatchedWorld::note_scenery_edit() {
  const State& state = mirror.state();
  if (may_disturb_scenery(state, mirror.undo())) return;
  const auto note = [&]<class T>(const T& old, const T& now, std::string_view table,
                                 std::size_t row) {
    if (scenery_edit_) return;
    scenery_edit_ = leaf_differences(leaves_of<T>(), &old, &now).at(0);
    scenery_edit_->rename(name_field(state, table, row, scenery_edit_->field));
  };
  const auto is_on_scenery = [&](const FixtureRow& fixture) {
    return is_scenery(*find_id(state.bodies, fixture.body));
  };
  bool has_become_static = false;
  mirror.undo().of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& old) {
    if (is_scenery(old)) note(old, state.bodies[row], "bodies", row);
    has_become_static = has_become_static || (!is_scenery(old) && is_scenery(state.bodies[row]));
  });
  // A fixture that was made anew at its old address looks just like one that was edited.
  if (has_become_static || mirror.may_hide_a_new_fixture()) return;
  mirror.undo().of<FixtureRow>().for_each_replaced([&](std::size_t row, const FixtureRow& old) {
    if (is_on_scenery(old)) note(old, state.fixtures[row], "fixtures", row);
  });
  mirror.undo().of<VertexRow>().for_each_replaced([&](std::size_t row, const VertexRow& old) {
    if (is_on_scenery(*find_id(state.fixtures, old.fixture)))
      note(old, state.vertices[row], "vertices", row);
  });
}

Result<std::optional<Difference>> WatchedWorld::find_scenery_edit() {
  if (!has_fixed_scenery() || scenery_edit_) return std::exchange(scenery_edit_, std::nullopt);
  mirror.set_knows_scenery(false);
  RWD_TRY(look());
  if (mirror.undo().is_empty()) return std::optional<Difference>();
  return first_difference(mirror.state_before_look(), mirror.state());
}

Error scenery_was_edited(Reason reason, Tick tick, const Difference& edit) {
  Error error = fail(reason,
                     "by tick {}, the game has changed {}. With `fixed_scenery` it must not edit a "
                     "static body or its fixtures: destroy and create them instead.",
                     tick, edit.text());
  error.facts.emplace_back("tick", tick);
  return with_facts(std::move(error), edit.facts());
}

}  // namespace rwd
