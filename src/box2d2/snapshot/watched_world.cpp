#include "box2d2/snapshot/watched_world.h"

#include "base/fail.h"
#include "box2d2/identity/world_tag.h"
#include "box2d2/live/between_steps.h"

namespace rwd {

/// Whether the objects are the mirror's, apart from the fixtures of scenery.
bool WatchedWorld::is_foreground_known() {
  return tracker.ids_version() == mirrored_version_ && mirror.knows_scenery() &&
         tracker.is_up_to_date(world, &mirror.foreground().bodies);
}

Result<> WatchedWorld::look() {
  RWD_TRY(check_between_steps(world));
  if (has_fixed_scenery_ && is_foreground_known()) {
    RWD_LET(done, mirror.look_at_foreground(world, tracker.ids(), Since::FixedScenery));
    if (done) return {};
  }
  const bool was_restored = restores_seen_ != tag_of(world).restores;
  const bool was_known = mirror.knows_scenery();
  RWD_TRY(look_at_everything());
  // This look takes in such an edit by chance, so the next check would not find it.
  if (has_fixed_scenery_ && was_known && !was_restored && !scenery_edit_)
    scenery_edit_ = scenery_edit_in(mirror.state(), mirror.undo());
  return {};
}

Result<> WatchedWorld::look_at_everything() {
  restores_seen_ = tag_of(world).restores;
  tracker.identify(world);
  RWD_TRY(mirror.look_at_everything(world, tracker.ids()));
  mirrored_version_ = tracker.ids_version();
  return {};
}

Result<> WatchedWorld::look_after_step(Since since) {
  if (since != Since::Anything) {
    RWD_LET(done, mirror.look_at_foreground(world, tracker.ids(), since));
    if (done) return {};
  }
  return mirror.look_at_everything(world, tracker.ids());
}

bool WatchedWorld::seems_unchanged() {
  constexpr std::size_t most_cheap_scenery = 256;
  return mirror.state().fixtures.size() >
             mirror.foreground().fixtures.size() + most_cheap_scenery &&
         is_foreground_known() && mirror.has_same_foreground(world, tracker.ids());
}

void WatchedWorld::restore(const Identities& saved, Changes& changes) {
  tracker.restore(world, mirror.state(), saved, changes);
  mirror.note_equal_to(world);
  mirrored_version_ = tracker.ids_version();
  restores_seen_ = tag_of(world).restores;
}

bool WatchedWorld::restore_values(Looked looked) {
  const bool is_scenery_as_seen = has_fixed_scenery_ || looked == Looked::JustNow;
  if (!is_scenery_as_seen || !is_foreground_known() ||
      !mirror.write_foreground(world, tracker.ids())) {
    if (!tracker.is_up_to_date(world)) return false;
    mirror.write_everything(world, tracker.ids());
  }
  tracker.note_own_restore(world, mirror.state());
  mirrored_version_ = tracker.ids_version();
  restores_seen_ = tag_of(world).restores;
  return true;
}

Result<std::optional<Difference>> WatchedWorld::find_scenery_edit() {
  if (!has_fixed_scenery_ || scenery_edit_) return std::exchange(scenery_edit_, std::nullopt);
  RWD_TRY(check_between_steps(world));
  RWD_TRY(look_at_everything());
  if (mirror.undo().is_empty()) return std::optional<Difference>();
  return first_difference(mirror.state_before_look(), mirror.state());
}

}  // namespace rwd
