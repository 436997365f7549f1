#include <algorithm>
#include <map>

#include "base/limits.h"
#include "scenario/command_keys.h"
#include "scenario/presets.h"
#include "scenario/toml/read_toml.h"

namespace rwd {
namespace {

/// An input whose body or joint is looked up once the scene in force is known.
struct Draft {
  TimedCommand input;
  const Node* table = nullptr;
};

std::string_view example_of(CommandSlot slot) {
  if (slot == CommandSlot::Body || slot == CommandSlot::Joint) return R"("its name")";
  if (slot == CommandSlot::Preset) return R"("bridge")";
  return slot == CommandSlot::Scalar ? "2" : "[0, 5]";
}

Result<> read_value(const Node& node, CommandSlot slot, Command& command) {
  if (slot == CommandSlot::Scalar) {
    float value = 0;
    RWD_TRY(node.read(value));
    set_scalar(command, value);
  } else if (slot == CommandSlot::Vector || slot == CommandSlot::Velocity) {
    Vec2 value;
    RWD_TRY(node.read(value));
    set_vector(command, slot, value);
  }
  return {};
}

Result<std::vector<Draft>> read_drafts(const Node& file, Tick first_tick) {
  std::vector<Draft> drafts;
  RWD_LET(tables, file.tables("input"));
  for (const Node& table : tables) {
    RWD_LET(command, read_command(table, {"tick"}));
    RWD_LET(node, table.need("tick", "30"));
    RWD_LET(tick, node->integer(first_tick, std::max(first_tick, limits::ticks)));
    drafts.push_back({{tick, command}, &table});
  }
  std::ranges::stable_sort(drafts, {}, [](const Draft& draft) { return draft.input.tick; });
  return drafts;
}

/// Gives each `switch_preset` its scene, and starts an era there.
Result<std::vector<Era>> find_eras(std::span<Draft> drafts, Era first) {
  const Settings settings = first.scene->settings;
  std::vector<Era> eras{std::move(first)};
  std::map<std::size_t, std::shared_ptr<const Scene>> loaded;
  for (auto& [input, table] : drafts) {
    if (input.command.kind == CommandKind::SpawnBall) ++eras.back().body_ids;
    if (input.command.kind != CommandKind::SwitchPreset) continue;
    const Node& node = table->at("preset");
    RWD_LET(index, node.word(preset_names(), "preset"));
    if (!loaded.contains(index)) {
      Result<Scene> scene = load_preset(preset_names()[index], settings);
      if (!scene) return node.locate(scene.error());
      loaded[index] = std::make_shared<const Scene>(*std::move(scene));
    }
    input.scene = loaded[index];
    eras.push_back(
        {input.tick, input.scene, input.scene->bodies.size(), input.scene->joints.size()});
  }
  return eras;
}

std::uint64_t random_spawns(std::span<const RandomRule> rules, Tick from, Tick until) {
  std::uint64_t count = 0;
  for (const RandomRule& rule : rules) {
    if (rule.kind != CommandKind::SpawnBall) continue;
    count += rule.firings_before(until) - rule.firings_before(from);
  }
  return count;
}

Result<> resolve_targets(std::span<Draft> drafts, std::span<const Era> eras,
                         std::span<const RandomRule> rules) {
  auto era = eras.begin();
  Names bodies(era->scene->bodies);
  Names joints(era->scene->joints);
  for (auto& [input, table] : drafts) {
    if (input.scene) {
      ++era;
      bodies = Names(era->scene->bodies);
      joints = Names(era->scene->joints);
    } else if (const Node* body = table->find("body")) {
      const std::uint64_t ids = era->body_ids + random_spawns(rules, era->from, input.tick);
      RWD_LET(id, read_id(*body, bodies, ids));
      input.command.target = id;
    } else if (const Node* joint = table->find("joint")) {
      RWD_LET(id, read_id(*joint, joints, era->joint_ids));
      RWD_TRY(check_motor(*joint, *era->scene, id));
      input.command.target = id;
    }
  }
  return {};
}

Result<> read_expectations(const Node& file, std::vector<Era> eras, Scenario& scenario) {
  RWD_LET(tables, file.tables("expect"));
  if (tables.empty()) return {};
  if (tables.size() > limits::expectations) {
    return tables[limits::expectations].locate(fail(
        Reason::Limit, "more than the limit of {} expectations. One with no body is of them all.",
        limits::expectations));
  }
  for (auto era = eras.begin(); era != eras.end(); ++era)
    era->body_ids += random_spawns(scenario.rules, era->from,
                                   era + 1 != eras.end() ? era[1].from : limits::ticks);
  for (const Node& table : tables) {
    RWD_LET(expectation, read_expectation(table, eras));
    scenario.expectations.push_back(std::move(expectation));
  }
  return {};
}

}  // namespace

Result<Command> read_command(const Node& table, Keys allowed) {
  RWD_LET(kind, read_kind(table));
  allowed.emplace_back("do");
  for (const CommandKey& key : keys_of(kind)) allowed.push_back(key.name);
  RWD_TRY(table.allow(allowed, label(kind)));
  Command command = default_command(kind);
  for (const CommandKey& key : keys_of(kind)) {
    if (!key.required && table.find(key.name) == nullptr) continue;
    RWD_LET(node, table.need(key.name, example_of(key.slot)));
    RWD_TRY(read_value(*node, key.slot, command));
  }
  if (const auto flaw = find_spelt_flaw(command)) return table.at(flaw->key).locate(*flaw);
  return command;
}

Result<CommandKind> read_kind(const Node& table) {
  RWD_LET(node, table.need("do", R"("fling")"));
  RWD_LET(index, node->word(labels_of<CommandKind>, "command"));
  return static_cast<CommandKind>(index);
}

Result<> check_motor(const Node& node, const Scene& scene, std::uint32_t joint) {
  if (joint >= scene.joints.size() || has_motor(scene.joints[joint].def.type)) return {};
  return node.error("set_motor cannot drive a {} joint. Name a revolute, prismatic or wheel joint.",
                    label(scene.joints[joint].def.type));
}

Result<> read_inputs(const Node& file, const RunSoFar& so_far, Scenario& scenario) {
  const Scene& scene = scenario.scene;
  RWD_LET(drafts, read_drafts(file, so_far.tick));
  RWD_LET(eras, find_eras(drafts, {so_far.tick, std::make_shared<const Scene>(scene),
                                   std::max(so_far.body_ids, scene.bodies.size()),
                                   std::max(so_far.joint_ids, scene.joints.size())}));
  RWD_LET(tables, file.tables("random"));
  if (const std::size_t most =
          std::min(limits::random_rules, limits::random_rules_times_scenes / eras.size());
      tables.size() > most) {
    return tables[most].locate(
        fail(Reason::Limit, "more than the limit of {} random rules. Merge some.", most));
  }
  for (const Node& table : tables) {
    RWD_LET(rule, read_rule(table, eras));
    scenario.rules.push_back(std::move(rule));
  }
  RWD_TRY(resolve_targets(drafts, eras, scenario.rules));
  for (Draft& draft : drafts) scenario.inputs.push_back(std::move(draft.input));
  return read_expectations(file, std::move(eras), scenario);
}

}  // namespace rwd
