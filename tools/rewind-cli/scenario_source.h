#pragma once

#include "rwd/scenario/scenario.h"

#include "subcommand.h"

namespace rwd::cli {

/// The SCENARIO argument and the options that override what it says.
struct ScenarioSource {
  std::string source;
  std::optional<Tick> ticks;
  std::optional<std::int64_t> seed;

  [[nodiscard]] Option source_option();
  [[nodiscard]] Option ticks_option();
  [[nodiscard]] Option seed_option();

  /// Also tells the user the scenario's notes.
  [[nodiscard]] Result<Scenario> load() const;
};

}  // namespace rwd::cli
