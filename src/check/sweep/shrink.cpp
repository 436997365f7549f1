#include "check/sweep/shrink.h"

#include <algorithm>

#include "base/id.h"
#include "scenario/command_keys.h"

namespace rwd {
namespace {

/// The ids from `first` up to `last` that are going.
struct Gap {
  std::size_t first;
  std::size_t last;

  [[nodiscard]] bool holds(std::size_t id) const { return id >= first && id < last; }

  void renumber(Id& id) const {
    if (id >= last) id -= static_cast<Id>(last - first);
  }

  template <class T>
  void cut(std::vector<T>& items) const {
    items.erase(items.begin() + first, items.begin() + last);
  }
};

/// Ids start again at a switch, so only the commands before the first one are affected.
void retarget(std::vector<TimedCommand>& inputs, CommandSlot slot, Gap gap) {
  bool switched = false;
  std::vector<TimedCommand> kept;
  for (TimedCommand& input : inputs) {
    switched = switched || input.scene;
    const bool aims =
        !switched && std::ranges::count(keys_of(input.command.kind), slot, &CommandKey::slot) != 0;
    if (aims && gap.holds(input.command.target)) continue;
    if (aims) gap.renumber(input.command.target);
    kept.push_back(std::move(input));
  }
  inputs = std::move(kept);
}

/// An expectation goes with a body that it names.
void retarget(Scenario& scenario, Gap bodies) {
  const auto first_switch = std::ranges::find_if(
      scenario.inputs, [](const TimedCommand& input) { return input.scene != nullptr; });
  std::vector<Expectation> kept;
  for (Expectation& expectation : scenario.expectations) {
    bool is_gone = false;
    const bool is_affected =
        first_switch == scenario.inputs.end() || expectation.from <= first_switch->tick;
    for (std::optional<Id>* id : {&expectation.body, &expectation.touching}) {
      if (!is_affected || !*id) continue;
      is_gone = is_gone || bodies.holds(**id);
      bodies.renumber(**id);
    }
    if (!is_gone) kept.push_back(std::move(expectation));
  }
  scenario.expectations = std::move(kept);
  retarget(scenario.inputs, CommandSlot::Body, bodies);
}

/// From the back, so that the positions still to be looked at do not move.
template <class Doomed>
Scenario without_joints_if(Scenario scenario, Doomed doomed) {
  for (std::size_t i = scenario.scene.joints.size(); i-- > 0;) {
    if (doomed(scenario.scene.joints[i].def))
      scenario = without_joints(std::move(scenario), i, i + 1);
  }
  return scenario;
}

}  // namespace

Scenario expand_rules(const Scenario& scenario) {
  Scenario expanded = scenario;
  expanded.rules.clear();
  expanded.inputs.clear();
  Input input;
  for (Tick tick = 0; tick < scenario.ticks; ++tick) {
    input_at(scenario, tick, input);
    append_commands(tick, input, expanded.inputs);
  }
  return expanded;
}

Scenario with_ticks(Scenario scenario, Tick ticks) {
  scenario.ticks = ticks;
  std::erase_if(scenario.inputs, [&](const TimedCommand& input) { return input.tick >= ticks; });
  std::erase_if(scenario.expectations, [&](const Expectation& one) { return one.from > ticks; });
  return scenario;
}

Scenario without_inputs(Scenario scenario, std::size_t first, std::size_t last) {
  // If a spawn is removed, so are the commands on that ball, and later balls' ids move down.
  const auto spawns_before = [&](std::size_t end) {
    return scenario.scene.bodies.size() +
           std::ranges::count(std::span(scenario.inputs).first(end), CommandKind::SpawnBall,
                              [](const TimedCommand& input) { return input.command.kind; });
  };
  const Gap balls{spawns_before(first), spawns_before(last)};
  Gap{first, last}.cut(scenario.inputs);
  retarget(scenario, balls);
  return scenario;
}

Scenario without_joints(Scenario scenario, std::size_t first, std::size_t last) {
  const Gap gap{first, last};
  // Gears come after their joints and couple no gear, so only later joints can depend on these.
  for (std::size_t i = scenario.scene.joints.size(); i-- > last;) {
    const JointDef& def = scenario.scene.joints[i].def;
    if (def.type == JointKind::Gear && (gap.holds(def.joint1) || gap.holds(def.joint2))) {
      scenario = without_joints(std::move(scenario), i, i + 1);
    }
  }
  gap.cut(scenario.scene.joints);
  for (SceneJoint& joint : scenario.scene.joints) {
    gap.renumber(joint.def.joint1);
    gap.renumber(joint.def.joint2);
  }
  retarget(scenario.inputs, CommandSlot::Joint, gap);
  return scenario;
}

Scenario without_bodies(Scenario scenario, std::size_t first, std::size_t last) {
  const Gap gap{first, last};
  scenario = without_joints_if(std::move(scenario), [&](const JointDef& def) {
    return gap.holds(def.body_a) || gap.holds(def.body_b);
  });
  gap.cut(scenario.scene.bodies);
  for (SceneJoint& joint : scenario.scene.joints) {
    gap.renumber(joint.def.body_a);
    gap.renumber(joint.def.body_b);
  }
  retarget(scenario, gap);
  return scenario;
}

Scenario without_fixtures(Scenario scenario, std::size_t first, std::size_t last) {
  std::size_t position = 0;
  for (SceneBody& body : scenario.scene.bodies) {
    const std::size_t end = position + body.fixtures.size();
    Gap{std::clamp(first, position, end) - position, std::clamp(last, position, end) - position}
        .cut(body.fixtures);
    position = end;
  }
  return scenario;
}

std::size_t count_fixtures(const Scenario& scenario) {
  std::size_t count = 0;
  for (const SceneBody& body : scenario.scene.bodies) count += body.fixtures.size();
  return count;
}

std::optional<Scenario> from_last_switch(Scenario scenario) {
  const auto last = std::find_if(scenario.inputs.rbegin(), scenario.inputs.rend(),
                                 [](const TimedCommand& input) { return input.scene != nullptr; });
  if (last == scenario.inputs.rend()) return std::nullopt;
  const Tick start = last->tick;
  scenario.scene = *last->scene;
  scenario.ticks -= start;
  scenario.inputs.erase(scenario.inputs.begin(), last.base());
  for (TimedCommand& input : scenario.inputs) input.tick -= start;
  std::erase_if(scenario.expectations, [&](const Expectation& one) { return one.until <= start; });
  for (Expectation& expectation : scenario.expectations) {
    expectation.from = std::max<Tick>(expectation.from - start, 1);
    if (expectation.until != Expectation().until) expectation.until -= start;
  }
  return scenario;
}

}  // namespace rwd
