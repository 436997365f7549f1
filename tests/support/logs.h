#pragma once

#include "check/diff/diff.h"
#include "check/present/print.h"
#include "log/log_run.h"

#include "support/reports.h"

namespace rwd::test {

/// The logs are called "a" and "b".
inline Report diff_of_logs(const std::string& a, const std::string& b,
                           const DiffOptions& options = {}) {
  RWD_LET(side_a, LogRun::open(std::as_bytes(std::span(a)), "a", options.logs));
  RWD_LET(side_b, LogRun::open(std::as_bytes(std::span(b)), "b", options.logs));
  return diff(*side_a, *side_b, options);
}

/// The verdict's line, and then the explanation.
inline std::string verdict_on_logs(const std::string& a, const std::string& b,
                                   const DiffOptions& options = {}) {
  const Report report = diff_of_logs(a, b, options);
  return to_lines("diff", report) + (report.failure ? report.failure->message : "");
}

inline std::string as_utf16(std::string_view ascii, bool big = false) {
  std::string bytes;
  for (const char letter : ascii) bytes += {big ? '\0' : letter, big ? letter : '\0'};
  return bytes;
}

}  // namespace rwd::test
