#include "box2d3/record/step_recorder.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "file/writer.h"
#include "run/digest.h"
#include "system/machine.h"

#include "box2d3/state/differences.h"

namespace rwd::box2d3 {
namespace {

/// `culprit` is what the game did, such as "edit".
Error not_finite(std::string_view culprit, Tick tick, const FieldName& place, float value) {
  Error error = fail(Reason::NonFinite, "the game's {} at tick {} cannot be recorded: {} is {}.",
                     culprit, tick, place.text(), value);
  error.facts.emplace_back("tick", tick);
  return with_facts(std::move(error), place.facts());
}

}  // namespace

StepRecorder::StepRecorder(WatchedWorld& watched, const RecorderOptions& options, bool of_ring)
    : world_(watched.world.handle()), watched_(watched), options_(options) {
  if (Linked::get().check()) watched.mirror.keep_seen(/*with_user_data=*/of_ring);
}

Result<> StepRecorder::step(Tick tick, GameStep& step, Notes& news,
                            const std::function<Result<>()>& begins) {
  step.moved.clear();
  step.correction.reset();
  if (const float time_step = step.arguments.time_step; !std::isfinite(time_step)) {
    step_unrecorded(step.arguments);
    return not_finite("step", tick, {"time_step"}, time_step);
  }
  Result<> ready = watched_.look();
  if (ready) ready = note_edits(tick, step, news);
  if (ready) ready = begins();
  step_unrecorded(step.arguments);
  RWD_TRY(ready);
  // If a callback has edited scenery, the next whole look takes that for an edit between steps.
  RWD_TRY(watched_.look(Mirror::Scope::PastScenery));
  return watched_.mirror.seen().take_motion(tick + 1, step);
}

Result<> StepRecorder::note_edits(Tick tick, GameStep& step, Notes& news) {
  new_bodies_.clear();
  watched_.mirror.seen().take_edits(step.edits, new_bodies_);
  for (const std::size_t slot : new_bodies_) name_body(slot, news);
  if (const auto found = find_non_finite(step.edits, watched_.mirror.seen().keyframe.seen))
    return not_finite("edit", tick, found->first, found->second);
  return check_size(tick);
}

void StepRecorder::step_unrecorded(const StepArguments& arguments) const {
  world_.step(arguments.time_step, arguments.velocity_iterations);
}

std::uint64_t StepRecorder::step_count() {
  return world_.check_between_steps() ? world_.row<World>(RWD3_WORLD, 0).step_count : 0;
}

void StepRecorder::describe_engine(Header& header) const {
  const Linked& linked = Linked::get();
  header.fingerprint = {.box2d = linked.version(),
                        .architecture = system::architecture(),
                        .c_library = system::c_library(),
                        .fma = linked.glue.fuses_products,
                        .build = linked.build()};
  header.workers = workers_;
  header.source = Source::Game;
  header.checked = header.poses = true;
  header.digests_by_age = true;  // A slot means the same to every peer.
}

SeenWorld& StepRecorder::seen() {
  SeenWorld& seen = watched_.mirror.seen();
  seen.catch_up();
  seen.keyframe.state_hash = watched_.mirror.hash();
  return seen;
}

StepResult StepRecorder::result() {
  const SeenWorld& now = seen();
  return {now.digest(), now.census(), 0, now.keyframe.state_hash};
}

Patch StepRecorder::whole_patch() {
  Patch patch = patch_between({}, seen().keyframe.seen);
  patch.from_nothing = true;
  return patch;
}

Result<> StepRecorder::check_size(Tick tick) {
  const Seen& now = watched_.mirror.seen().keyframe.seen;
  return refuse_unreadable(tick,
                           check_counts(now.bodies.size(), now.shapes.size(), now.joints.size()));
}

Result<> StepRecorder::check_first_state(Tick tick) {
  std::vector<Pose> poses;
  for (const SeenBody& body : seen().keyframe.seen.bodies)
    poses.push_back(pose_of(body, poses.size()));
  RWD_TRY(check_finite(poses, tick));
  return check_size(tick);
}

/// An empty name is noted too, since the slot's last body may have had one.
void StepRecorder::name_body(std::size_t slot, Notes& news) {
  if (!options_.name_body) return;
  const std::uint16_t generation =
      watched_.mirror.seen().keyframe.seen.bodies[slot].body.generation;
  news.names.push_back(
      {id_of(slot), valid_utf8(ask_name(options_, world_.handle(), slot, generation))});
}

void StepRecorder::name_first_bodies(Notes& news) {
  const std::vector<SeenBody>& bodies = seen().keyframe.seen.bodies;
  for (std::size_t slot = 0; slot < bodies.size(); ++slot)
    if (bodies[slot].exists) name_body(slot, news);
}

Notes StepRecorder::rename_bodies() {
  Notes news;
  name_first_bodies(news);
  return news;
}

}  // namespace rwd::box2d3
