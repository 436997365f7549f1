#pragma once

#include "box2d2/state/fixture_places.h"

namespace rwd {

/// A hash of a whole state, hidden parts included. It sums the hashes of the rows, each seeded with
/// the row's place, so it can follow a state by hashing only the rows that change. No id enters it.
/// docs/internals.md defines it.
class StateHash {
 public:
  /// The state has just been changed, and this would undo that.
  void note(const StateDelta& undo, Unmoved unmoved);

  /// Every change since the last call must have been noted.
  [[nodiscard]] std::uint64_t of(const State& state, std::span<const FixturePlace> places);

 private:
  class RowSum {
   public:
    void note(const std::vector<RowRun>& runs);
    void forget_from(std::size_t row) { stale_from_ = std::min(stale_from_, row); }

    /// For a table whose seeds are not its rows' numbers.
    void set_seed(std::size_t row, std::uint64_t seed);
    [[nodiscard]] std::uint64_t seed(std::size_t row) const { return seeds_[row]; }

    template <class HashAt>
    std::uint64_t sum(std::size_t row_count, HashAt hash_at);

   private:
    std::vector<std::uint64_t> hashes_;
    std::vector<std::uint64_t> seeds_;
    std::vector<std::uint64_t> stale_;  // A bit for each of `hashes_`.
    std::size_t stale_from_ = 0;
    std::uint64_t sum_ = 0;
  };

  void seed_fixture(const FixturePlace& place, std::size_t vertex_count);

  RowSum bodies_, fixtures_, vertices_, joints_, contacts_, proxies_, nodes_;
  std::size_t seeded_fixtures_ = 0;
};

[[nodiscard]] inline std::uint64_t hash_of(const State& state) {
  return StateHash().of(state, FixturePlaces().in(state));
}

}  // namespace rwd
