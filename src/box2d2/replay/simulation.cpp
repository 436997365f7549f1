#include "box2d2/replay/simulation.h"

#include "file/blob.h"
#include "file/notes.h"
#include "base/fail.h"
#include "box2d2/live/float_mode.h"
#include "box2d2/state/digest.h"

namespace rwd {
namespace {

Error at_tick(Tick tick, const Error& error) {
  return with_facts(within(fmt::format("tick {}", tick), error), {{"tick", tick}});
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
  forget_the_gone(notes_, world_.ids());
  if (input.notes) {
    merge_notes(notes_, *input.notes);
    if (const Result<> taken = take_blob(notes_.blob, *input.notes); !taken)
      return at_tick(tick_ + 1, taken.error());
  }
  const std::size_t earlier = events != nullptr ? events->size() : 0;
  const Result<int> ignored = world_.advance(input, events);
  ++tick_;
  if (events != nullptr) {
    for (Event& event : std::span(*events).subspan(earlier))
      event.tick = event.kind == EventKind::Command ? tick_ - 1 : tick_;
  }
  if (!ignored) return at_tick(tick_, ignored.error());
  RWD_TRY(check_finite(world_.poses(), tick_));
  return StepResult{digest(), world_.census(), *ignored};
}

Result<> Simulation::capture(Keyframe& keyframe) const {
  keyframe.tick = tick_;
  keyframe.notes = is_empty(notes_) ? std::nullopt : std::optional(notes_);
  return world_.capture(keyframe.state);
}

void Simulation::restore(const Keyframe& keyframe, RestoreMode mode) {
  tick_ = keyframe.tick;
  notes_ = keyframe.notes.value_or(Notes());
  if (mode == RestoreMode::Exact) {
    world_.restore(keyframe.state);
  } else {
    world_.teleport(keyframe.state);
  }
}

std::uint64_t Simulation::digest() const { return digest_of(world_.poses()); }

}  // namespace rwd
