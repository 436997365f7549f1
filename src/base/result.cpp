#include "rwd/result.h"

#include <array>
#include <cmath>

#include "base/text.h"

namespace rwd {

std::string_view name_of(Reason reason) {
  constexpr std::array names{
      "usage",       "bad_input",   "damaged",        "io",           "limit",
      "diverged",    "length",      "non_finite",     "engine_fault", "fingerprint",
      "interrupted", "hang",        "unmet",          "no_failure",   "refused",
      "float_mode",  "other_box2d", "program_failed", "no_output",    "no_golden",
      "unconfirmed", "no_evidence", "stopped_early",  "failed",       "empty"};
  static_assert(names.size() == static_cast<std::size_t>(Reason::Empty) + 1);
  const auto index = static_cast<std::size_t>(reason);
  return index < names.size() ? names[index] : "unknown";
}

Fact::Fact(std::string name, float number)
    : key(std::move(name)), value(float_text(number)), is_text(!std::isfinite(number)) {}

}  // namespace rwd
