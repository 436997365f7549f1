#include "record/step_recorder.h"

#include <cmath>

#include "record/tape/solver_choice.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "snapshot/box2d/capture.h"
#include "snapshot/state/digest.h"
#include "snapshot/state/non_finite.h"
#include "snapshot/state/patch.h"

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

Result<> StepRecorder::step(const State& last, Tick tick, GameStep& step, Notes& news,
                            State& after) {
  step.no_block_solve = !uses_block_solver();
  Result<> ready;
  if (const float time_step = step.arguments.time_step; !std::isfinite(time_step))
    ready = refuse(NonFinite{{"time_step"}, {"value", time_step}}, "step", tick);
  if (ready) ready = tracker_.capture(world_, edited_);
  if (ready) ready = note_edits(last, edited_, tick, step, news);
  if (!ready) {
    step_untaped(world_, step.arguments);
    return ready;
  }

  tape_.step(step.arguments, step.effects);
  RWD_TRY(capture_state(world_, tracker_.ids(), after));
  RWD_TRY(refuse(find_non_finite(after, step.effects), "callback", tick));
  read_poses(after, poses_);
  Result<> finite = check_finite(poses_, tick + 1);
  if (!finite)
    RWD_TRY(refuse(find_non_finite(edited_, step.edits, InfiniteBounds::Report), "edit", tick));
  return finite;
}

/// Most of a game's edits go through inline setters, so they can only be found by comparing.
Result<> StepRecorder::note_edits(const State& last, const State& now, Tick tick, GameStep& step,
                                  Notes& news) const {
  make_patch(last, now, step.edits);
  name_bodies(last.world.next_ids.body, news);
  // Nothing else in a live world's state can be invalid, and a full check of each tick is slow.
  return refuse(find_non_finite(now, step.edits), "edit", tick);
}

void StepRecorder::name_bodies(Id first, Notes& news, Id end) const {
  if (!options_.name_body) return;
  const std::span bodies = tracker_.ids().bodies.entries();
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
  for (const auto& [id, body] : tracker_.ids().bodies.entries())
    news.names.push_back({id, valid_utf8(options_.name_body(*body))});
  return news;
}

Result<> check_first_state(const State& state, Tick tick) {
  return refuse(find_non_finite(state), "world", tick);
}

}  // namespace rwd
