#include "box2d2/replay/simulation.h"

#include <cmath>

#include "base/fail.h"
#include "box2d2/replay/follow.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/patch.h"
#include "file/blob.h"
#include "file/notes.h"
#include "run/float_mode.h"

namespace rwd {
namespace {

Error at_tick(Tick tick, const Error& error) {
  return with_facts(within(fmt::format("tick {}", tick), error), {{"tick", tick}});
}

void add_comings_and_goings(std::span<const Pose> before, std::span<const Pose> after,
                            std::vector<Event>& events) {
  for (const Pose& pose : before)
    if (find_id(after, pose.id) == nullptr)
      events.push_back({.kind = EventKind::Removal, .body = pose.id});
  for (const Pose& pose : after)
    if (find_id(before, pose.id) == nullptr)
      events.push_back({.kind = EventKind::Spawn, .body = pose.id});
}

}  // namespace

Result<Simulation> Simulation::start(const Scene& scene, BuildOrder order) {
  RWD_TRY(check_float_mode());
  Result<World> world = World::build(scene, order);
  if (!world) return at_tick(0, world.error());
  return Simulation(*std::move(world));
}

Result<StepResult> Simulation::advance(const Input& input, std::vector<Event>* events) {
  RWD_TRY(check_float_mode());
  if (!followed_ && tick_ + 1 >= rules.first_followed) {
    followed_poses_.assign(world_.poses().begin(), world_.poses().end());
    RWD_TRY(world_.capture(followed_.emplace()));
  }
  forget_notes_of_the_gone();
  if (input.notes) {
    merge_notes(notes_, *input.notes);
    if (const Result<> taken = take_blob(notes_.blob, *input.notes); !taken)
      return at_tick(tick_ + 1, taken.error());
  }
  const std::size_t earlier = events != nullptr ? events->size() : 0;
  const Result<int> ignored = followed_ ? follow(input, events) : world_.advance(input, events);
  ++tick_;
  if (events != nullptr) {
    for (Event& event : std::span(*events).subspan(earlier))
      event.tick = event.kind == EventKind::Command ? tick_ - 1 : tick_;
  }
  if (!ignored) return at_tick(tick_, ignored.error());
  RWD_TRY(check_finite(poses(), tick_));
  return StepResult{digest(), followed_ ? census_of(*followed_) : world_.census(), *ignored};
}

Result<int> Simulation::follow(const Input& input, std::vector<Event>* events) {
  for (const GameStep* step : steps_of(input)) {
    RWD_TRY(follow_step(*step, *followed_));
    std::vector<Pose> poses = poses_of(*followed_);
    if (events != nullptr) add_comings_and_goings(followed_poses_, poses, *events);
    followed_poses_ = std::move(poses);
  }
  return 0;
}

void Simulation::forget_notes_of_the_gone() {
  if (followed_) return forget_the_gone(notes_, *followed_);
  const auto in = [](const auto& objects) {
    return [&](Id id) { return objects.find(id) != nullptr; };
  };
  const ObjectIds& living = world_.ids();
  forget_the_gone(notes_, in(living.bodies), in(living.fixtures), in(living.joints));
}

Result<> Simulation::capture(Keyframe& keyframe) const {
  keyframe.tick = tick_;
  keyframe.notes = is_empty(notes_) ? std::nullopt : std::optional(notes_);
  if (!followed_) return world_.capture(keyframe.state);
  keyframe.state = *followed_;
  return {};
}

Result<> Simulation::show(const TakeState& take) const {
  Keyframe keyframe;
  RWD_TRY(capture(keyframe));
  return show_keyframe(keyframe, take);
}

void Simulation::restore(const Keyframe& keyframe, RestoreMode mode) {
  tick_ = keyframe.tick;
  notes_ = keyframe.notes.value_or(Notes());
  followed_.reset();
  if (tick_ >= rules.first_followed) {
    followed_poses_ = poses_of(followed_.emplace(keyframe.state));
  } else if (mode == RestoreMode::Exact) {
    world_.restore(keyframe.state);
  } else {
    world_.teleport(keyframe.state);
  }
}

std::uint64_t Simulation::digest() const {
  if (!rules.digests_by_age) return digest_of(poses());
  std::vector<Pose> renumbered(poses().begin(), poses().end());
  return digest_by_age(renumbered);
}

std::optional<Id> Simulation::pick(Vec2 point) const {
  std::optional<Id> nearest;
  float reach = 0.75F;
  for (const Pose& pose : poses()) {
    const bool is_dynamic = followed_
                                ? find_id(followed_->bodies, pose.id)->type == BodyType::Dynamic
                                : world_.is_dynamic(pose.id);
    if (!pose.frozen && !is_dynamic) continue;
    const Vec2 away{pose.position.x - point.x, pose.position.y - point.y};
    const float distance = std::sqrt(away.x * away.x + away.y * away.y);
    if (distance < reach || (distance == reach && !nearest)) {
      nearest = pose.id;
      reach = distance;
    }
  }
  return nearest;
}

}  // namespace rwd
