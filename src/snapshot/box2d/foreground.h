#pragma once

#include "snapshot/state/state_delta.h"

namespace rwd {

/// *Scenery* is a static body that no step can change by a single bit, with its fixtures. Box2D
/// solves static bodies too, which would turn a position of -0 into 0, for one.
[[nodiscard]] bool is_scenery(const BodyRow& body);

/// Where a fixture's rows are in a state.
struct FixturePlace {
  std::size_t row = 0;
  std::size_t first_vertex = 0;
  std::size_t first_proxy = 0;
  std::size_t proxy_count = 0;

  /// Moves on to the next fixture, whose `proxy_count` is still to be set.
  void step_over(const FixtureRow& fixture) {
    ++row;
    first_vertex += fixture.vertex_count;
    first_proxy += proxy_count;
  }
};

/// The rows of a state that are not scenery. All joints and contacts belong to it too.
struct Foreground {
  /// Reuses the memory.
  void find_in(const State& state);

  /// Whether it still fits the state after the change that `undo` would take back, and that change
  /// has left the scenery alone.
  [[nodiscard]] bool covers(const State& now, const StateDelta& undo) const;

  std::vector<std::uint32_t> bodies;
  std::vector<bool> has_body;  ///< By row.
  std::vector<bool> has_proxy;
  std::vector<FixturePlace> fixtures;
  std::size_t used_nodes = 0;  ///< All nodes from here on are free.
};

}  // namespace rwd
