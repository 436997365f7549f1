#include "rwd/core/result.h"

#include <cmath>

#include "snapshot/base/text.h"

namespace rwd {

std::string_view name_of(Reason reason) {
  switch (reason) {
    case Reason::Usage:
      return "usage";
    case Reason::BadInput:
      return "bad_input";
    case Reason::Damaged:
      return "damaged";
    case Reason::Io:
      return "io";
    case Reason::Limit:
      return "limit";
    case Reason::Diverged:
      return "diverged";
    case Reason::Length:
      return "length";
    case Reason::NonFinite:
      return "non_finite";
    case Reason::EngineFault:
      return "engine_fault";
    case Reason::Fingerprint:
      return "fingerprint";
    case Reason::Interrupted:
      return "interrupted";
    case Reason::Hang:
      return "hang";
    case Reason::Unmet:
      return "unmet";
    case Reason::NoFailure:
      return "no_failure";
    case Reason::Refused:
      return "refused";
    case Reason::FloatMode:
      return "float_mode";
  }
  return "unknown";
}

Fact::Fact(std::string name, float number)
    : key(std::move(name)), value(float_text(number)), is_text(!std::isfinite(number)) {}

}  // namespace rwd
