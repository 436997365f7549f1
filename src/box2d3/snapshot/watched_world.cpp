#include "box2d3/snapshot/watched_world.h"

#include "base/fail.h"

#include "box2d3/state/differences.h"

namespace rwd::box2d3 {

Result<> WatchedWorld::look(Mirror::Scope scope) {
  RWD_TRY(world.check_between_steps());
  const bool was_restored = std::exchange(restores_seen, tag().restores) != tag().restores;
  mirror.look(was_restored ? Mirror::Scope::Everything : scope, undo);
  if (mirror.has_found_other_state()) state_number = ++last_state_number_;
  return {};
}

Result<std::optional<Difference>> WatchedWorld::find_scenery_edit() {
  if (!has_fixed_scenery_) return std::optional<Difference>();
  const Image before = mirror.image();
  RWD_TRY(look(Mirror::Scope::Everything));
  const std::optional<Difference> edit = first_difference(before, mirror.image());
  return edit ? edit : label_difference(before, mirror.image(), /*with_user_data=*/true);
}

}  // namespace rwd::box2d3
