#include "support/runs.h"

#include "rwd/recording/tick_reader.h"

namespace rwd::test {

Scenario scenario_from(const std::string& toml) {
  const Scratch scratch;
  return must(load_scenario(scratch.write("test.toml", toml)));
}

Scenario rewind_lab() { return must(load_scenario(source_path("scenarios/rewind-lab.toml"))); }

Simulation simulate(const Scenario& scenario, Tick tick) {
  Simulation simulation = must(Simulation::start(scenario.scene));
  continue_to(simulation, scenario, tick);
  return simulation;
}

void continue_to(Simulation& simulation, const Scenario& scenario, Tick tick) {
  for (Input input; simulation.tick() < tick;) {
    input_at(scenario, simulation.tick(), input);
    must(simulation.advance(input));
  }
}

Keyframe keyframe_of(const Simulation& simulation) {
  Keyframe keyframe;
  must(simulation.capture(keyframe));
  return keyframe;
}

std::string comparison(const State& a, const State& b) {
  const std::optional<Difference> difference = first_difference(a, b);
  return difference ? difference->text() : "equal";
}

void forge(const std::string& from, const std::string& to, const Forgery& forgery) {
  const Recording recording = must(Recording::open(from));
  const auto keyframe_at = [&](Tick tick) {
    Keyframe keyframe;
    must(recording.read_keyframe(tick, keyframe));
    if (forgery.keyframe) forgery.keyframe(keyframe);
    return keyframe;
  };
  Header header = recording.header();
  if (forgery.header) forgery.header(header);
  Writer writer = must(Writer::create(to, header, keyframe_at(recording.first_tick())));
  TickReader ticks(recording);
  for (Tick tick = recording.first_tick(); tick < recording.last_tick(); ++tick) {
    TickReader::Step step = must(ticks.step_from(tick));
    Input input = step.input;
    if (forgery.step) forgery.step(tick, input, step.result);
    must(writer.append(input, step.result));
    if (recording.keyframe_before(tick + 1) == tick + 1)
      must(writer.add_keyframe(keyframe_at(tick + 1)));
  }
  must(writer.finish());
}

}  // namespace rwd::test
