#pragma once

#include "box2d2/cause/run_pair.h"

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
  /// What has been seen of an id that is to be ignored.
  struct IgnoredId {
    Id id = 0;
    bool in_a = false;
    bool in_both = false;    ///< The two sides' bodies of that id have been partners.
    bool only_in_b = false;  ///< Side b's has had no partner.
  };

  void note_matches(const Player& player);
  Result<> check_ignored_ids(const Pairing& pairing);

  RunPair& runs_;
  std::vector<std::string> unmatched_;
  std::vector<IgnoredId> ignored_ids_;
  std::set<std::string> names_;  // To suggest one.
  bool has_compared_a_body_ = false;
};

}  // namespace rwd
