#include "box2d2/record/step_recorder.h"

#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/non_finite.h"
#include "box2d2/state/patch.h"
#include "box2d2/state/validate.h"
#include "box2d2/tape/fingerprint.h"
#include "box2d2/tape/solver_choice.h"
#include "box2d2/tape/user_data_notes.h"
#include "file/writer.h"
#include "run/pose_change.h"

namespace rwd {
namespace {

/// `culprit` is what the game did, such as "edit".
Result<> refuse(const std::optional<NonFinite>& found, std::string_view culprit, Tick tick) {
  if (!found) return {};
  Error error = fail(Reason::NonFinite, "the game's {} at tick {} cannot be recorded: {}.", culprit,
                     tick, found->text());
  error.facts.emplace_back("tick", tick);
  return with_facts(std::move(error), found->place.facts());
}

}  // namespace

Result<> StepRecorder::step(Tick tick, GameStep& step, Notes& news,
                            const std::function<Result<>()>& begins) {
  step.effects.clear();
  step.moved.clear();
  step.correction.reset();
  step.no_block_solve = !uses_block_solver();
  Result<> ready;
  if (const float time_step = step.arguments.time_step; !std::isfinite(time_step))
    ready = refuse(NonFinite{{"time_step"}, {"value", time_step}}, "step", tick);
  if (ready) ready = watched_.look();
  if (ready) ready = note_edits(tick, step, news);
  if (ready) ready = begins();
  if (!ready) {
    step_untaped(watched_.world, step.arguments);
    return ready;
  }
  const bool checks = options_.tape != Tape::Near && tape_.may_call_the_game();
  if (checks) second_world().follow(watched_.mirror);
  const Reach reach = tape_.step(step.arguments, step.effects);
  RWD_TRY(look_after_step(step, reach, news));
  RWD_TRY(check_step(tick, step));
  if (options_.poses) note_moved(step.moved);
  if (reach == Reach::NotCalled || (!checks && reach != Reach::Beyond)) return {};
  if (!checks) second_world().start_from(watched_.mirror.state_before_look());
  return correct(tick, step);
}

void StepRecorder::note_moved(std::vector<PoseChange>& moved) const {
  const std::span poses = watched_.mirror.live().poses();
  Id last_id = 0;
  watched_.mirror.undo().of<BodyRow>().for_each_replaced([&](std::size_t row, const BodyRow& body) {
    const BodyMotion old{pose_of(body, false), body.sleep_time};
    const BodyMotion now{poses[row], watched_.mirror.state().bodies[row].sleep_time};
    if (!same_bits(old.pose, now.pose) || !same_bits(old.sleep_time, now.sleep_time))
      moved.push_back(change_between(old, now, std::exchange(last_id, body.id)));
  });
}

SecondWorld& StepRecorder::second_world() {
  return second_world_ ? *second_world_ : second_world_.emplace();
}

Result<> StepRecorder::look_after_step(const GameStep& step, Reach reach, Notes& news) {
  if (reach == Reach::NotCalled) return watched_.look_after_step(Since::ABareStep);
  if (reach == Reach::Values) {
    // Without the promise, a callback may also have done to scenery what the tape does not see.
    const bool has_same_scenery =
        watched_.has_fixed_scenery() && !may_change_scenery(step.effects, watched_.mirror.state());
    return watched_.look_after_step(has_same_scenery ? Since::AStep : Since::Anything);
  }
  RWD_TRY(watched_.look());
  name_new_bodies(news);
  return {};
}

Result<> StepRecorder::correct(Tick tick, GameStep& step) {
  RWD_LET(correction, second_world_->check(step, watched_.mirror));
  step.correction = std::move(correction);
  if (!step.correction) return {};
  RWD_TRY(refuse(find_non_finite(watched_.mirror.state(), *step.correction), "callback", tick));
  return refuse_unreadable(tick, validate(watched_.mirror.state()));
}

Result<> StepRecorder::check_step(Tick tick, const GameStep& step) {
  Mirror& mirror = watched_.mirror;
  RWD_TRY(refuse(find_non_finite(mirror.state(), step.effects), "callback", tick));
  const std::span poses = mirror.live().poses();
  bool are_finite = true;
  mirror.undo().of<BodyRow>().for_each_replaced(
      [&](std::size_t row, const BodyRow& /*old*/) { are_finite &= is_finite(poses[row]); });
  if (are_finite) return {};
  RWD_TRY(refuse(find_non_finite(mirror.state_before_look(), step.edits, InfiniteBounds::Report),
                 "edit", tick));
  return check_finite(poses, tick + 1);
}

/// Most of a game's edits go through inline setters, so they can only be found by comparing.
Result<> StepRecorder::note_edits(Tick tick, GameStep& step, Notes& news) const {
  const Mirror& mirror = watched_.mirror;
  make_patch(mirror.state(), mirror.undo(), step.edits);
  name_new_bodies(news);
  // Nothing else in a live world's state can be invalid, and a full check of each tick is slow.
  RWD_TRY(refuse_unreadable(tick, check_counts(mirror.state())));
  return refuse(find_non_finite(mirror.state(), step.edits), "edit", tick);
}

void StepRecorder::name_new_bodies(Notes& news) const {
  for (const WorldRow& before : watched_.mirror.undo().of<WorldRow>().rows)
    name_bodies(before.next_ids.body, news);
}

void StepRecorder::name_bodies(Id first, Notes& news, Id end) const {
  if (!options_.name_body) return;
  const std::span bodies = watched_.tracker.ids().bodies.entries();
  for (const auto& [id, body] :
       std::span(std::ranges::lower_bound(bodies, first, {}, &Register<b2Body>::Entry::id),
                 bodies.end())) {
    if (id >= end) return;
    if (const std::string name = options_.name_body(*body); !name.empty())
      news.names.push_back({id, valid_utf8(name)});
  }
}

Notes StepRecorder::rename_bodies() const {
  Notes news;
  if (!options_.name_body) return news;
  for (const auto& [id, body] : watched_.tracker.ids().bodies.entries())
    news.names.push_back({id, valid_utf8(options_.name_body(*body))});
  return news;
}

void StepRecorder::name_first_bodies(Notes& news) {
  // The game may have destroyed bodies since the ring last looked. The new ones are named later.
  if (of_ring_) watched_.tracker.identify(world_);
  name_bodies(0, news, watched_.mirror.state().world.next_ids.body);
}

void StepRecorder::describe_engine(Header& header) { header.fingerprint = game_fingerprint(); }

StepResult StepRecorder::result() const {
  LiveState& state = watched_.mirror.live();
  return {of_ring_ ? state.digest_by_age() : digest_of(state.poses()), census_of(state.get()), 0,
          state.hash()};
}

Patch StepRecorder::whole_patch() const { return rwd::whole_patch(watched_.mirror.state()); }

Result<> StepRecorder::check_first_state(Tick tick) const {
  RWD_TRY(refuse(find_non_finite(watched_.mirror.state()), "world", tick));
  return refuse_unreadable(tick, check_counts(watched_.mirror.state()));
}

void StepRecorder::note_user_data(const WorldHistory& history, bool replaces, Notes& news) {
  rwd::note_user_data(history.identities(), replaces ? Zeros::Noted : Zeros::LeftOut, news);
}

void StepRecorder::note_new_user_data(const WorldHistory& history, Notes& news) {
  rwd::note_user_data(history.identities(), history.identities_undo(), news);
}

}  // namespace rwd
