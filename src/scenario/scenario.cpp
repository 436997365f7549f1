#include "scenario/scenario.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "scenario/document/text_file.h"
#include "scenario/forms.h"
#include "scenario/presets.h"
#include "scenario/toml/read_toml.h"
#include "system/files.h"

namespace rwd {

Result<Scenario> load_scenario(const std::string& source) {
  using std::filesystem::file_type;
  std::error_code ignored;
  const file_type type = std::filesystem::status(system::to_path(source), ignored).type();
  const bool is_file = type != file_type::not_found && type != file_type::directory;
  if (!is_file && find_word(source, preset_names())) {
    RWD_LET(scene, load_preset(source));
    Scenario scenario;
    scenario.name = scene.preset;
    scenario.scene = std::move(scene);
    return scenario;
  }
  if (type != file_type::not_found) return load_in_its_form(source);
  return fail(Reason::Io, "{}: no such file, and no preset has that name{}", source,
              suggestion(source, preset_names()));
}

void append_commands(Tick tick, const Input& input, std::vector<TimedCommand>& inputs) {
  for (const Command& command : input.commands) {
    const bool switches = command.kind == CommandKind::SwitchPreset;
    inputs.push_back({tick, command,
                      switches ? std::make_shared<Scene>(input.scenes[command.target]) : nullptr});
  }
}

void input_at(const Scenario& scenario, Tick tick, Input& input) {
  input.commands.clear();
  input.scenes.clear();
  for (const TimedCommand& timed :
       std::ranges::equal_range(scenario.inputs, tick, {}, &TimedCommand::tick)) {
    input.commands.push_back(timed.command);
    if (!timed.scene) continue;
    input.commands.back().target = static_cast<std::uint32_t>(input.scenes.size());
    input.scenes.push_back(*timed.scene);
  }
  for (std::size_t index = 0; index < scenario.rules.size(); ++index) {
    add_commands(scenario.rules[index], scenario.seed, index, tick, input.commands);
  }
}

const Scene& scene_at(const Scenario& scenario, Tick tick) {
  const Scene* scene = &scenario.scene;
  for (const TimedCommand& input : scenario.inputs) {
    if (input.scene && input.tick < tick) scene = input.scene.get();
  }
  return *scene;
}

Result<> check_expectations_are_reached(const Scenario& scenario) {
  for (const Expectation& expectation : scenario.expectations) {
    if (expectation.from <= scenario.ticks) continue;
    return with_facts(fail(Reason::BadInput,
                           "{}:{}: this expectation starts at tick {}, and the run ends at tick "
                           "{}. Run more ticks, or remove it.",
                           expectation.path, expectation.line, expectation.from, scenario.ticks),
                      {{"line", expectation.line}});
  }
  return {};
}

Result<std::vector<TimedCommand>> load_inputs(const std::string& path, const Scene& in_force,
                                              const RunSoFar& so_far) {
  RWD_LET(text, read_text(path));
  RWD_LET(document, parse_toml(text, path));
  RWD_TRY(document->allow({"input"}, "a file of inputs"));
  Scenario scenario;
  scenario.scene = in_force;
  RWD_TRY(read_inputs(*document, so_far, scenario));
  return std::move(scenario.inputs);
}

}  // namespace rwd
