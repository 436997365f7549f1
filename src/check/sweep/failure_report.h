#pragma once

#include "check/view/view.h"

namespace rwd {

/// What a sweep leaves to explain one failure, beside the runs themselves.
struct FailureReport {
  Summary summary;
  Error failure;
  const Report* diff = nullptr;  ///< Its result lines end the text.
  std::string run{};             ///< The file to draw, if there is one.
  std::string against{};
};

/// Writes `STEM.diff.txt` and `STEM.html`.
Result<> write_failure_report(const std::string& stem, const FailureReport& report,
                              const DiffOptions& options);

}  // namespace rwd
