#pragma once

#include "run/compare/body_pairing.h"

#include "box2d3/run/follower.h"

namespace rwd::box2d3 {

/// Two sides at one moment, with their bodies paired. What it returns is ready for a report.
class Comparison {
 public:
  /// `pairing` has paired nothing yet. Both moments must outlive the comparison.
  Comparison(const Moment& a, const Moment& b, BodyPairing pairing);

  [[nodiscard]] std::vector<Edit> edits() const;
  [[nodiscard]] std::vector<Difference> pose_differences() const;

 private:
  [[nodiscard]] std::vector<Edit> edits_between_partners() const;

  const Moment& a_;
  const Moment& b_;
  SideNames names_{a_.names(), b_.names()};
  std::array<std::vector<Pose>, 2> poses_{a_.poses(), b_.poses()};
  BodyPairing pairing_;
};

}  // namespace rwd::box2d3
