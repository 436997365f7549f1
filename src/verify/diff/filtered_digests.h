#pragma once

#include "verify/diff/run_pair.h"

namespace rwd {

/// Digests of only the bodies that a filter lets through. They take a replay of both sides.
class FilteredDigests {
 public:
  FilteredDigests(RunPair& runs, const BodyFilter& filter);

  /// For rising ticks.
  Result<std::array<std::uint64_t, 2>> at(Tick tick);

  /// Once the comparison has ended. Fails with `usage` if a pattern matches no body from the first
  /// compared tick on, or if the sides have agreed on no body at all.
  Result<> check_filter(bool have_agreed, const Progress& progress);

 private:
  void note_matches(const Player& player);

  RunPair& runs_;
  std::vector<std::string> unmatched_;
  std::set<std::string> names_;  // To suggest one.
  bool has_compared_a_body_ = false;
};

}  // namespace rwd
