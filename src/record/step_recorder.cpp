#include "record/step_recorder.h"

#include <cmath>

#include "record/tape/solver_choice.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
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

Result<> StepRecorder::step(Tick tick, GameStep& step, Notes& news) {
  step.no_block_solve = !uses_block_solver();
  Result<> ready;
  if (const float time_step = step.arguments.time_step; !std::isfinite(time_step))
    ready = refuse(NonFinite{{"time_step"}, {"value", time_step}}, "step", tick);
  if (ready) ready = watched_.look();
  if (ready) ready = note_edits(tick, step, news);
  if (!ready) {
    step_untaped(watched_.world, step.arguments);
    return ready;
  }
  tape_.step(step.arguments, step.effects);
  RWD_TRY(watched_.look_after_step(what_happened(step.effects)));
  return check_step(tick, step);
}

Since StepRecorder::what_happened(const std::vector<Effect>& effects) const {
  if (!tape_.has_called_the_game()) return Since::ABareStep;
  const auto is_on_static_body = [&](const Effect& effect) {
    if (effect.kind != EffectKind::Body && effect.kind != EffectKind::Fixture) return false;
    const State& state = watched_.mirror.state();
    const Id body =
        effect.kind == EffectKind::Body ? effect.id : find_id(state.fixtures, effect.id)->body;
    return find_id(state.bodies, body)->type == BodyType::Static;
  };
  // Without the promise, a callback may also have done to scenery what the tape does not see.
  return watched_.has_fixed_scenery() && std::ranges::none_of(effects, is_on_static_body)
             ? Since::AStep
             : Since::Anything;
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
  for (const WorldRow& before : mirror.undo().of<WorldRow>().rows)
    name_bodies(before.next_ids.body, news);
  // Nothing else in a live world's state can be invalid, and a full check of each tick is slow.
  return refuse(find_non_finite(mirror.state(), step.edits), "edit", tick);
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

Result<> check_first_state(const State& state, Tick tick) {
  return refuse(find_non_finite(state), "world", tick);
}

}  // namespace rwd
