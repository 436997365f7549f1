#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/fail.h"
#include "base/progress.h"
#include "rwd/result.h"

namespace rwd {

/// One thing that was checked or observed on the way to a verdict.
struct Finding {
  std::string what;  ///< In snake_case. The line starts with it, in capitals.
  Facts facts{};
  std::optional<Error> failure{};
  bool is_check = true;          ///< Otherwise the line has no PASS or FAIL.
  std::size_t naming_facts = 0;  ///< How many of the first facts say which one this is.
  double seconds = 0;            ///< How long it took.
};

/// What every check returns. The result lines, the JSON and the exit code all derive from it.
struct [[nodiscard]] Report {
  Report() = default;
  Report(Facts found) : facts(std::move(found)) {}
  Report(Error error) : failure(std::move(error)) {}

  Facts facts{};
  std::optional<Error> failure{};
  std::vector<Finding> findings{};
  std::vector<std::string> notes{};  ///< For a person, whatever the verdict.
};

}  // namespace rwd
