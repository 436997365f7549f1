#pragma once

#include <functional>
#include <string>

#include "box2d2/replay/simulation.h"
#include "box2d2/state/compare.h"
#include "file/writer.h"
#include "scenario/scenario.h"

#include "support/reports.h"

namespace rwd::test {

Scenario scenario_from(const std::string& toml);
Scenario rewind_lab();

/// The scenario's simulation at `tick`.
Simulation simulate(const Scenario& scenario, Tick tick);
void continue_to(Simulation& simulation, const Scenario& scenario, Tick tick);

Keyframe keyframe_of(const Simulation& simulation);

/// Changes to make while copying a recording. The copy's checksums are right.
struct Forgery {
  std::function<void(Header&)> header{};
  std::function<void(Tick, Input&, StepResult&)> step{};
  std::function<void(Keyframe&)> keyframe{};
};

void forge(const std::string& from, const std::string& to, const Forgery& forgery);

/// Has a file say that it is from a Box2D whose shapes this one has no room for, so that no tick of
/// it can be replayed.
void make_unplayable(Header& header);

}  // namespace rwd::test
