#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "rwd/result.h"
#include "schema/input.h"

namespace rwd {

/// One `[[random]]`. It fires at `from`, `from + every` and so on, before `until`.
struct RandomRule {
  /// What the rule chooses from while one scene is in force.
  struct Pool {
    Tick from = 0;
    std::vector<std::uint32_t> targets{};
    Vec2 low{};  ///< The corners of the area for positions.
    Vec2 high{};
    Vec2 gravity{};
  };

  CommandKind kind = CommandKind::Fling;
  Tick every = 60;
  Tick from = 0;
  Tick until = std::numeric_limits<Tick>::max();
  Tick duration = 30;  ///< From a freeze to its unfreeze.
  float strength = 5;
  float radius = 0.5F;
  std::vector<Pool> pools{};  ///< By tick; the first is from tick 0.

  [[nodiscard]] bool fires_at(Tick tick) const;
  [[nodiscard]] Tick firings_before(Tick tick) const;
};

/// Appends what the scenario's rule number `index` does at `tick`.
void add_commands(const RandomRule& rule, std::uint64_t seed, std::size_t index, Tick tick,
                  std::vector<Command>& commands);

}  // namespace rwd
