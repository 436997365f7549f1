#include "box2d2/tape/second_world.h"

#include "base/fail.h"
#include "box2d2/live/restore.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/state/patch.h"
#include "box2d2/tape/tape_player.h"

namespace rwd {

SecondWorld::SecondWorld() : world_(std::make_unique<b2World>(b2Vec2(0, 0))) {
  tag_as_internal(*world_);
}

SecondWorld::~SecondWorld() = default;

void SecondWorld::follow(Mirror& mirror) {
  if (versions_ && versions_->state == mirror.version()) return;
  // Asking for it also makes the mirror tell changes of the foreground from others.
  const Part foreground = mirror.foreground_part();
  if (versions_ && versions_->scenery == mirror.scenery_version()) {
    overwrite_state(*world_, ids_, mirror.state(), foreground);
    ids_.next_ids = mirror.state().world.next_ids;
    finder_.forget_all();
  } else {
    start_from(mirror.state());
  }
  versions_ = {mirror.version(), mirror.scenery_version()};
}

void SecondWorld::start_from(const State& state) {
  restore_state(*world_, ids_, state);
  finder_.forget_all();
  versions_.reset();
}

Result<std::optional<Patch>> SecondWorld::check(const GameStep& step, Mirror& mirror) {
  const std::optional<Versions> before = std::exchange(versions_, std::nullopt);
  const bool fitted = [&] {
    TapePlayer tape(*world_, ids_, step, nullptr);
    tape.may_have_missed_an_edit = true;
    tape.step();
    return tape.fitted();
  }();
  finder_.forget(mirror.undo());
  const bool has_same_scenery = before && before->scenery == mirror.scenery_version() &&
                                !may_change_scenery(step.effects, mirror.state()) &&
                                !may_disturb_scenery(mirror.state(), mirror.undo());
  if (!has_same_scenery || !has_same_foreground(mirror))
    RWD_TRY(finder_.find({}, mirror.live().places(), *world_, ids_, mirror.state(), difference_));
  std::optional<Patch> correction;
  if (difference_.is_empty() && fitted) {
    versions_ = {mirror.version(), mirror.scenery_version()};
  } else {
    make_patch(mirror.state(), difference_, correction.emplace());
  }
  return correction;
}

bool SecondWorld::has_same_foreground(Mirror& mirror) {
  const Result<> found = finder_.find(mirror.foreground_part(), mirror.live().places(), *world_,
                                      ids_, mirror.state(), difference_);
  finder_.forget(difference_);
  return found && difference_.is_empty();
}

bool may_change_scenery(std::span<const Effect> effects, const State& state) {
  return std::ranges::any_of(effects, [&](const Effect& effect) {
    if (effect.kind != EffectKind::Body && effect.kind != EffectKind::Fixture) return false;
    Id id = effect.id;
    if (effect.kind == EffectKind::Fixture) {
      const FixtureRow* fixture = find_id(state.fixtures, id);
      id = fixture != nullptr ? fixture->body : no_id;
    }
    const BodyRow* body = find_id(state.bodies, id);
    return body == nullptr || body->type == BodyType::Static;
  });
}

}  // namespace rwd
