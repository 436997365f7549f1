#pragma once

#include "check/gate/gate_plan.h"
#include "check/present/junit.h"

namespace rwd {

/// A folder with a JUnit file for each of the gate's checks.
class GateReports {
 public:
  /// Makes the folder, and removes an earlier run's reports, which would pass for this one's.
  [[nodiscard]] static Result<GateReports> open(const std::string& folder);

  Result<> add(const GateCheck& check, const Finding& finding);

  /// For a failure of the gate that is no check's.
  Result<> add_verdict(const std::string& checked_folder, const Report& verdict) const;

 private:
  explicit GateReports(std::string folder) : folder_(std::move(folder)) {}

  Result<> write(const std::string& file, std::string_view command, const std::string& name,
                 const Finding& finding) const;

  std::string folder_;
  int count_ = 0;
};

}  // namespace rwd
