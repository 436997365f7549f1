#pragma once

#include <optional>

#include "box2d2/state/fixture_places.h"

namespace rwd {

/// *Scenery* is a static body that no step can change by a single bit, with its fixtures. Box2D
/// solves static bodies too, which would turn a position of -0 into 0, for one.
[[nodiscard]] bool is_scenery(const BodyRow& body);

/// What of a world is looked at or written: its young objects, the foreground of the older ones,
/// and all joints and contacts. By default that is everything.
struct Part {
  std::span<const std::uint32_t> old_bodies{};
  std::span<const FixturePlace> old_fixtures{};
  std::size_t first_young_body = 0;
  FixturePlace first_young_fixture{};
  std::optional<std::size_t> first_nodes{};  ///< For a tree that keeps its capacity.
};

/// The rows of a state that are not scenery, and perhaps some that have become scenery.
class Foreground {
 public:
  /// The state has just been changed, and `undo` would take that back. Returns false if that has
  /// changed the tree's capacity, or scenery among the unmoved rows.
  bool note(const State& now, std::span<const FixturePlace> places, const StateDelta& undo,
            Unmoved unmoved);

  /// Every change since the last call must have been noted. The rest is for a complete one.
  void complete(const State& state, std::span<const FixturePlace> places);

  /// In which all rows after `old` count as young.
  [[nodiscard]] Part part(const State& state, std::span<const FixturePlace> places,
                          Unmoved old) const;

  /// The fewest first rows that hold all scenery.
  [[nodiscard]] Unmoved end_of_scenery(std::span<const FixturePlace> places) const;

  std::vector<std::uint32_t> bodies;
  std::vector<bool> has_body;  ///< By row.
  std::vector<bool> has_proxy;
  std::vector<FixturePlace> fixtures;

  /// The nodes from here on are free, and Box2D takes them in their order.
  std::size_t used_nodes = 0;

 private:
  [[nodiscard]] bool touches_scenery(const State& now, std::span<const FixturePlace> places,
                                     const StateDelta& undo) const;
  void keep_first(Unmoved rows);

  std::size_t classified_fixtures_ = 0;  // Into scenery and foreground.
  bool has_counted_nodes_ = false;
};

}  // namespace rwd
