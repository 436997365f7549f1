#include "box2d2/snapshot/scenery_watch.h"

#include "box2d2/identity/user_data.h"

namespace rwd {
namespace {

/// Taking a copy costs about as much as it saves in this many looks.
constexpr std::size_t uses_that_pay = 32;
constexpr std::size_t longest_pause = 1024;

/// User data that owns memory can change while its bytes do not.
constexpr bool bytes_tell_all = std::is_trivially_copyable_v<UserData<b2Body>> &&
                                std::is_trivially_copyable_v<UserData<b2Fixture>>;

}  // namespace

void SceneryWatch::update(Mirror& mirror, const ObjectIds& ids) {
  if (!bytes_tell_all || mirror.state().fixtures.size() <= most_cheap_scenery) return;
  const Foreground& foreground = mirror.foreground();
  const std::size_t fixtures = mirror.state().fixtures.size() - foreground.fixtures.size();
  if (rows_ && fixtures > fixtures_ + most_cheap_scenery) drop();
  if (rows_ || fixtures <= most_cheap_scenery || !mirror.knows_scenery()) return;
  if (looks_to_wait_ > 0) {
    --looks_to_wait_;
    return;
  }
  bytes_.take(ids, foreground, mirror.live().places());
  rows_ = foreground.end_of_scenery(mirror.live().places());
  fixtures_ = fixtures;
  uses_ = 0;
  static_cast<void>(mirror.take_steady_rows());
}

std::optional<Unmoved> SceneryWatch::vouch(Mirror& mirror) {
  if (rows_ && (fewer(mirror.take_steady_rows(), *rows_) != *rows_ || !bytes_.is_unchanged()))
    drop();
  ++uses_;
  return rows_;
}

void SceneryWatch::drop() {
  rows_.reset();
  pause_ = uses_ < uses_that_pay ? std::min(2 * pause_ + uses_that_pay, longest_pause) : 0;
  looks_to_wait_ = pause_;
}

}  // namespace rwd
