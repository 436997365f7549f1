#include "scenario/toml/read_toml.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "scenario/forms.h"
#include "scenario/presets.h"
#include "scenario/toml/scene_keys.h"
#include "system/files.h"

namespace rwd {
namespace {

Result<> read_header(const Node& file, Scenario& scenario) {
  RWD_TRY(file.read_member("name", scenario.name));
  if (const Node* node = file.find("seed")) {
    RWD_LET(seed, node->integer(0, std::numeric_limits<std::int64_t>::max()));
    scenario.seed = seed;
  }
  if (const Node* node = file.find("ticks")) {
    RWD_LET(ticks, node->integer(1, std::numeric_limits<Tick>::max()));
    if (ticks > limits::ticks) {
      return node->locate(
          fail(Reason::Limit, "ticks is {}; the limit is {}. Use fewer.", ticks, limits::ticks));
    }
    scenario.ticks = ticks;
  }
  return {};
}

/// The scene that the file's own bodies and joints are added to.
Result<> read_base(const Node& file, const std::string& path, Scenario& scenario) {
  const Node* preset = file.find("preset");
  const Node* level = file.find("scene");
  if (preset != nullptr && level != nullptr) {
    return level->error("a scenario starts from a preset or from a scene, not both. Remove one.");
  }
  if (preset != nullptr) {
    RWD_LET(index, preset->word(preset_names(), "preset"));
    RWD_LET(scene, load_preset(preset_names()[index]));
    scenario.scene = std::move(scene);
  } else if (level != nullptr) {
    std::string relative;
    RWD_TRY(level->read(relative));
    scenario.level_path =
        system::to_text(system::to_path(path).parent_path() / system::to_path(relative));
    Result<Scenario> base = load_in_its_form(scenario.level_path, Forms::Level);
    if (!base) return level->locate(base.error());
    scenario.scene = std::move(base->scene);
    scenario.notes = std::move(base->notes);
  }
  return file.read_member("based_on", scenario.scene.preset);
}

Result<> read_world(const Node& file, Settings& settings) {
  const Node* world = file.find("world");
  if (world == nullptr) return {};
  RWD_TRY(world->allow(world_keys(), "[world]"));
  RWD_TRY(world->read_fields(world_keys(), settings));
  if (const auto flaw = find_flaw(settings)) return world->at(flaw->key).locate(*flaw);
  return {};
}

void note_late_inputs(Scenario& scenario) {
  const auto late = std::ranges::count_if(
      scenario.inputs, [&](const TimedCommand& input) { return input.tick >= scenario.ticks; });
  if (late == 0) return;
  scenario.notes.push_back(
      fmt::format("inputs at tick {} or later apply only if the run is made longer than the "
                  "scenario's ticks (inputs: {})",
                  scenario.ticks, late));
}

}  // namespace

Result<std::uint32_t> read_id(const Node& node, const Names& names, std::uint64_t ids) {
  std::int64_t id = 0;
  if (const auto* name = std::get_if<std::string>(&node.scalar)) {
    const Result<std::uint32_t> found = names.find(*name);
    if (!found) return node.locate(found.error());
    id = *found;
  } else if (const auto number = node.integer(0, std::numeric_limits<std::uint32_t>::max())) {
    id = *number;
  } else {
    return node.expected(fmt::format("a {}'s name in quotes, or its id", names.noun()));
  }
  if (std::cmp_less(id, ids)) return static_cast<std::uint32_t>(id);
  if (ids == 0)
    return node.error("there is no {0} {1}, nor any other. Add a [[{0}]].", names.noun(), id);
  return node.error("there is no {} {}. Use a name, or an id from 0 to {}.", names.noun(), id,
                    ids - 1);
}

Result<> read_ticks(const Node& table, std::string_view key, Tick least, Tick& value) {
  if (const Node* node = table.find(key)) {
    RWD_LET(ticks, node->integer(least, limits::ticks));
    value = ticks;
  }
  return {};
}

Result<std::array<Vec2, 2>> read_corners(const Node& node) {
  std::vector<Vec2> corners;
  RWD_TRY(node.read(corners));
  if (corners.size() != 2) return node.expected("two opposite corners, [[x, y], [x, y]]");
  return std::array{corners[0], corners[1]};
}

Keys scenario_keys() {
  return {"name",  "seed", "ticks", "preset", "scene",  "based_on",
          "world", "body", "joint", "input",  "random", "expect"};
}

Result<Scenario> read_toml(std::string_view text, const std::string& path) {
  RWD_LET(document, parse_toml(text, path));
  return read_toml(*document, path);
}

Result<Scenario> read_toml(const Node& file, const std::string& path) {
  RWD_TRY(file.allow(scenario_keys(), ""));
  Scenario scenario;
  scenario.name = system::to_text(system::to_path(path).stem());
  RWD_TRY(read_header(file, scenario));
  RWD_TRY(read_base(file, path, scenario));
  RWD_TRY(read_world(file, scenario.scene.settings));
  RWD_TRY(read_bodies(file, scenario.scene));
  RWD_TRY(read_joints(file, scenario.scene));
  if (const auto flaw = find_flaw(scenario.scene)) {
    return file.at("world").at(flaw->key).locate(*flaw);
  }
  RWD_TRY(read_inputs(file, {}, scenario));
  if (scenario.scene.bodies.empty() && scenario.inputs.empty() && scenario.rules.empty()) {
    return file.error("there is nothing to simulate. Add a [[body]], a preset or a scene.");
  }
  for (Expectation& expectation : scenario.expectations) expectation.path = path;
  note_late_inputs(scenario);
  return scenario;
}

}  // namespace rwd
