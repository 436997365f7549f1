#pragma once

#include <array>
#include <string>

#include "verify/diff/divergence.h"
#include "verify/present/report.h"

namespace rwd {

struct DiffOptions {
  bool common = false;      ///< Sides that agree may end at different ticks.
  bool strict = false;      ///< A difference in hidden state fails too.
  bool every_tick = false;  ///< A tick that only one side has fails, wherever it is.
  BodyFilter filter{};
  std::string pattern{};              ///< How to read logs, if they are in no known form.
  std::optional<double> tolerance{};  ///< How far the values of logs may be apart.
  /// What to call the sides in the explanation, if not by their paths.
  std::array<std::string, 2> names{};
  Progress progress = no_progress;
};

struct DiffReport : Report {
  using Report::Report;

  /// If two recordings diverge, what the failure says of that.
  std::optional<Divergence> divergence{};
};

/// Finds the first tick whose digests, blobs or logged values differ, and explains it as far as the
/// two files allow.
DiffReport diff(const std::string& path_a, const std::string& path_b,
                const DiffOptions& options = {});

}  // namespace rwd
