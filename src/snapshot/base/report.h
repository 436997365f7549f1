#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rwd/core/result.h"

namespace rwd {

/// One thing that was checked or observed on the way to a verdict.
struct Finding {
  std::string what;  ///< In snake_case. The line starts with it, in capitals.
  Facts facts{};
  std::optional<Error> failure{};
  bool is_check = true;          ///< Otherwise the line has no PASS or FAIL.
  std::size_t naming_facts = 0;  ///< How many of the first facts say which one this is.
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

/// Whether the reason is what a check found, as opposed to why it could not run.
[[nodiscard]] constexpr bool is_verdict(Reason reason) {
  return reason != Reason::Usage && reason != Reason::BadInput && reason != Reason::Damaged &&
         reason != Reason::Io && reason != Reason::Limit;
}

/// Hears how far long work has come, and may stop it by failing.
using Progress = std::function<Result<>(std::int64_t done, std::int64_t total)>;

inline Result<> no_progress(std::int64_t /*done*/, std::int64_t /*total*/) { return {}; }

/// The value of the first fact with this key, or "".
[[nodiscard]] inline std::string value_in(const Facts& facts, std::string_view key) {
  const auto found = std::ranges::find(facts, key, &Fact::key);
  return found != facts.end() ? found->value : "";
}

inline void append(Facts& facts, const Facts& more) {
  facts.insert(facts.end(), more.begin(), more.end());
}

}  // namespace rwd
