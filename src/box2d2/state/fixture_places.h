#pragma once

#include <algorithm>

#include "box2d2/state/state_delta.h"

namespace rwd {

/// Where a fixture's rows are in a state.
struct FixturePlace {
  std::uint32_t row = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t first_proxy = 0;
  std::uint32_t proxy_count = 0;
  std::uint32_t body = 0;  ///< Its row.
  std::uint32_t index_in_body = 0;

  /// Where the next fixture's rows begin. The rest of its place is still to be set.
  [[nodiscard]] FixturePlace next(const State& state) const {
    return {row + 1, first_vertex + state.fixtures[row].vertex_count, first_proxy + proxy_count};
  }
};

/// How many of a state's first bodies and fixtures stand where they stood before a change. A level
/// is older than what comes and goes in it, so that is nearly all.
struct Unmoved {
  std::size_t bodies = 0;
  std::size_t fixtures = 0;

  bool operator==(const Unmoved&) const = default;
};

inline constexpr Unmoved all_unmoved{SIZE_MAX, SIZE_MAX};

[[nodiscard]] inline Unmoved fewer(Unmoved a, Unmoved b) {
  return {std::min(a.bodies, b.bodies), std::min(a.fixtures, b.fixtures)};
}

/// Where the rows of the fixture after these first ones begin.
[[nodiscard]] inline FixturePlace place_after(const State& state,
                                              std::span<const FixturePlace> first) {
  return first.empty() ? FixturePlace() : first.back().next(state);
}

/// The places of all fixtures of a state. After a change, only those that have moved are found
/// again.
class FixturePlaces {
 public:
  /// The state has just been changed, and this would undo that.
  Unmoved note(const State& now, const StateDelta& undo);

  /// Every change since the last call must have been noted.
  [[nodiscard]] std::span<const FixturePlace> in(const State& state);

 private:
  void forget_last();

  std::vector<FixturePlace> places_;
  std::vector<std::uint32_t> placed_of_body_;
};

/// Whether the rows of bodies, fixtures, vertices or proxies stand for other things than before.
[[nodiscard]] bool changes_layout(const State& now, const StateDelta& undo);

}  // namespace rwd
