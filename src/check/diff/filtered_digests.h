#pragma once

#include "base/progress.h"
#include "run/compare/body_pairing.h"
namespace rwd {

/// Digests of only the bodies that a filter lets through. They take the frames of both sides.
class FilteredDigests {
 public:
  FilteredDigests(WorldRun& a, WorldRun& b, const BodyFilter& filter);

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

  void note_matches(const Frame& frame);
  Result<> check_ignored_ids(const Frame& a, const Frame& b, const BodyPairing& pairing);

  std::array<WorldRun*, 2> runs_;
  const BodyFilter& filter_;
  Tick last_tick_ = 0;
  std::vector<std::string> unmatched_;
  std::vector<IgnoredId> ignored_ids_;
  std::set<std::string> names_;  // To suggest one.
  bool has_compared_a_body_ = false;
};

}  // namespace rwd
