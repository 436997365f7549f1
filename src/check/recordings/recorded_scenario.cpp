#include "check/recordings/recorded_scenario.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/replay/playable.h"
#include "file/tick_reader.h"
#include "scenario/scenario.h"

namespace rwd {
namespace {

Error too_large_for_scenario(const Recording& recording) {
  return fail(Reason::Limit,
              "{}: its scene and commands exceed the limit of {} MiB for a scenario file. "
              "Export fewer ticks with --to, or export a trace.",
              recording.path(), limits::text_file_bytes / limits::mebibyte);
}

}  // namespace

Result<ScenarioText> recorded_scenario(const WorldRun& run, Tick to, const Progress& progress) {
  const Recording& recording = run.recording();
  const Header& header = recording.header();
  if (header.source != Source::Commands) {
    return fail(
        Reason::BadInput,
        "{}: it is a recording of a game, whose edits and callbacks are raw changes to Box2D's "
        "state that no scenario command can express. Export it as chain, trace or csv.",
        recording.path());
  }
  if (!recording.starts_from_scene()) {
    return fail(Reason::BadInput,
                "{}: it starts from a stored state at tick {}, not from a scene, and a scenario "
                "cannot hold a state's contacts and timers. Export it as chain, trace or csv.",
                recording.path(), recording.first_tick());
  }
  RWD_TRY(check_playable(recording));
  RWD_TRY(blame_flaw(recording, check_scene(*header.scene)));
  constexpr std::size_t least_input_bytes = 32;

  Scenario scenario;
  scenario.name = header.name;
  scenario.seed = header.seed;
  scenario.ticks = to;
  scenario.scene = *header.scene;
  TickReader ticks(recording);
  for (Tick tick = 0; tick < scenario.ticks; ++tick) {
    RWD_LET(step, ticks.step_from(tick));
    RWD_TRY(blame_flaw(recording, check_commands(step.input)));
    append_commands(tick, step.input, scenario.inputs);
    if (scenario.inputs.size() > limits::text_file_bytes / least_input_bytes)
      return too_large_for_scenario(recording);
    RWD_TRY(progress(tick + 1, scenario.ticks));
  }
  Result<std::string> text = to_toml(scenario);
  if (!text) return within(recording.path(), text.error());
  if (text->size() > limits::text_file_bytes) return too_large_for_scenario(recording);
  return ScenarioText{*std::move(text), scenario.inputs.size()};
}

}  // namespace rwd
