#pragma once

#include <span>

#include "check/present/report.h"

namespace rwd {

struct JunitCase {
  std::string name;
  std::string line;  ///< The result line.
  double seconds = 0;
  std::optional<Error> failure{};
  std::string summary{};  ///< Of the failure.
  bool is_error = false;  ///< The failure is that the check could not run.
};

/// A whole document. `command` is the subcommand's name.
[[nodiscard]] std::string junit_suite(std::string_view command, std::span<const JunitCase> cases);

/// One test case for each finding that is a check, and one for the verdict, which has the part of
/// `seconds` that they have not.
[[nodiscard]] std::string to_junit(std::string_view command, const Report& report, double seconds);

}  // namespace rwd
