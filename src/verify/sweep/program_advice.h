#pragma once

#include <set>

#include "verify/program/circumstance.h"

namespace rwd {

/// A few sentences on the habit that usually makes a run fail like that, when its reference did
/// not.
[[nodiscard]] std::string_view usual_cause(Circumstance circumstance, Reason reason);

/// Adds a warning for each of a passed run's facts that makes the pass mean less.
void warn_of_weak_pass(const Facts& facts, std::set<std::string>& warnings);

}  // namespace rwd
