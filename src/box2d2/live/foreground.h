#pragma once

#include "box2d2/state/fixture_places.h"

namespace rwd {

/// *Scenery* is a static body that no step can change by a single bit, with its fixtures. Box2D
/// solves static bodies too, which would turn a position of -0 into 0, for one.
[[nodiscard]] bool is_scenery(const BodyRow& body);

/// The rows of a state that are not scenery, and perhaps some that have become scenery. All joints
/// and contacts belong to it too.
class Foreground {
 public:
  /// The state has just been changed, and this would undo that.
  void note(const StateDelta& undo, Unmoved unmoved);

  /// Every change since the last call must have been noted.
  void complete(const State& state, std::span<const FixturePlace> places);

  /// For one that was complete: whether it still is after the change that `undo` would take back,
  /// and that change has left the scenery alone.
  [[nodiscard]] bool covers(const State& now, const StateDelta& undo) const;

  std::vector<std::uint32_t> bodies;
  std::vector<bool> has_body;  ///< By row.
  std::vector<bool> has_proxy;
  std::vector<FixturePlace> fixtures;
  std::size_t used_nodes = 0;  ///< All nodes from here on are free.

 private:
  std::size_t classified_fixtures_ = 0;  // Into scenery and foreground.
};

}  // namespace rwd
