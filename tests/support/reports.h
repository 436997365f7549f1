#pragma once

#include "check/present/report.h"

#include "support/support.h"

namespace rwd::test {

inline Result<> verdict_of(const Report& report) {
  return report.failure ? *report.failure : Result<>();
}
inline void must(const Report& report) { must(verdict_of(report)); }
inline std::string outcome(const Report& report) { return outcome(verdict_of(report)); }

}  // namespace rwd::test
