#include "box2d2/snapshot/watched_world.h"

#include "base/fail.h"
#include "box2d2/identity/serial.h"
#include "box2d2/live/between_steps.h"
#include "box2d2/live/world_tag.h"

namespace rwd {

bool WatchedWorld::knows_objects() const {
  return tracker.ids_version() == mirrored_version_ && mirror.knows_scenery();
}

Tracker::Trust WatchedWorld::trust_in(Unmoved old) {
  const Part part = mirror.foreground_part(old);
  return {part.first_young_body, part.old_bodies};
}

Result<> WatchedWorld::look() {
  RWD_TRY(check_between_steps(world));
  if (const Serial serial = numbered_world(world); std::exchange(world_serial_, serial) != serial) {
    // Another world has been built in its place, and the memory of the last is gone.
    scenery_ = {};
    mirror.forget_world();
  }
  const bool was_known = mirror.knows_scenery() && restores_seen_ == tag_of(world).restores;
  // Without serials, a fixture that was made anew shows only in its values.
  const bool skips_scenery = has_fixed_scenery_ && fixtures_carry_serials;
  bool is_done = false;
  if (was_known && knows_objects()) {
    RWD_LET(done, skips_scenery ? look_past_fixed_scenery() : look_past_unchanged_scenery());
    is_done = done;
  }
  if (!is_done) RWD_TRY(look_at_everything());
  mirrored_version_ = tracker.ids_version();
  if (!skips_scenery) scenery_.update(mirror, tracker.ids());
  if (has_fixed_scenery_ && was_known && !scenery_edit_) {
    // A look may take in such an edit by chance, and the next check would then not find it.
    scenery_edit_ = scenery_edit_in(mirror.state(), mirror.undo());
  }
  return {};
}

Result<bool> WatchedWorld::look_past_fixed_scenery() {
  const Unmoved old = tracker.identify(world, trust_in(all_unmoved));
  // The look would reach for a young fixture of old scenery, which may be gone.
  const std::span places = mirror.live().places();
  for (const FixturePlace& place : places.subspan(std::min(old.fixtures, places.size())))
    if (place.body < old.bodies && !mirror.foreground().has_body[place.body]) return false;
  return mirror.look_past_fixed_scenery(world, tracker.ids(), old, [this, bodies = old.bodies] {
    return tracker.knows_newest_fixtures(bodies);
  });
}

Result<bool> WatchedWorld::look_past_unchanged_scenery() {
  const std::optional<Unmoved> vouched = scenery_.vouch(mirror);
  if (!vouched) return false;
  const Unmoved old = fewer(*vouched, tracker.identify(world, trust_in(*vouched)));
  return mirror.look_past_scenery(world, tracker.ids(), Since::Edits, old);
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
    RWD_LET(done, mirror.look_past_scenery(world, tracker.ids(), since));
    if (done) return {};
  }
  return mirror.look_at_everything(world, tracker.ids());
}

bool WatchedWorld::seems_unchanged() {
  return mirror.state().fixtures.size() >
             mirror.foreground().fixtures.size() + most_cheap_scenery &&
         knows_objects() && tracker.is_up_to_date(world, trust_in(all_unmoved)) &&
         mirror.has_same_foreground(world, tracker.ids());
}

void WatchedWorld::restore(const Identities& saved, Changes& changes) {
  std::optional<Unmoved> old;
  if (mirror.shared_objects() && tracker.ids_version() == mirrored_version_)
    old = tracker.whole_bodies(*mirror.shared_objects(), saved);
  if (old) {
    tracker.restore_young(world, mirror.state(), saved, *old, mirror.part_to_write(*old), changes);
  } else {
    tracker.restore(world, mirror.state(), saved, changes);
  }
  mirror.note_equal_to(world);
  mirrored_version_ = tracker.ids_version();
  restores_seen_ = tag_of(world).restores;
}

Result<std::optional<Difference>> WatchedWorld::find_scenery_edit() {
  if (!has_fixed_scenery_ || scenery_edit_) return std::exchange(scenery_edit_, std::nullopt);
  RWD_TRY(check_between_steps(world));
  RWD_TRY(look_at_everything());
  if (mirror.undo().is_empty()) return std::optional<Difference>();
  return first_difference(mirror.state_before_look(), mirror.state());
}

}  // namespace rwd
