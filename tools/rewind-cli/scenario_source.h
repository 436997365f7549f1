#pragma once

#include <chrono>

#include "check/scenario_run/interleaving.h"
#include "scenario/scenario.h"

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

  /// Also tells the user the scenario's notes. Claims the level that it reads.
  [[nodiscard]] Result<Scenario> load(FileClaims& files) const;
};

template <class T>
[[nodiscard]] Option interleaving_option(T& value, const std::string& help) {
  const std::function take = [&value](std::size_t taken) {
    value = static_cast<Interleaving>(taken);
  };
  return choice("--interleaving", take, interleaving_names, help);
}

[[nodiscard]] Option rollback_option(RunOptions& options);
[[nodiscard]] Option timeout_option(std::chrono::seconds& timeout);

}  // namespace rwd::cli
