#pragma once

#include <string>

#include "box2d2/world/world.h"
#include "scenario/scenario.h"

#include "support/support.h"

namespace rwd::test {

/// Loads `text` as a file of this name. Errors name the file without its folder.
inline Result<Scenario> load_text(const std::string& text, const std::string& name = "s.toml") {
  const Scratch scratch;
  Result<Scenario> result = load_scenario(scratch.write(name, text));
  if (result) return result;
  Error error = result.error();
  error.message.erase(0, scratch.path(name).size() - name.size());
  return error;
}

inline Input input_of(const Scenario& scenario, Tick tick) {
  Input input;
  input_at(scenario, tick, input);
  return input;
}

struct Played {
  std::vector<Pose> poses;
  int ignored = 0;
};

inline Played play(const Scenario& scenario, Tick ticks) {
  World world = must(World::build(scenario.scene));
  Played played;
  for (Tick tick = 0; tick < ticks; ++tick) {
    played.ignored += must(world.advance(input_of(scenario, tick)));
  }
  played.poses.assign(world.poses().begin(), world.poses().end());
  return played;
}

/// Checks that the scenario, written as TOML and read again, has the same bits and names.
void expect_round_trip(const Scenario& scenario);

}  // namespace rwd::test
