#pragma once

#include <array>
#include <string>

#include "check/present/report.h"
#include "run/compare/body_filter.h"
#include "run/compare/divergence.h"
#include "run/run.h"

namespace rwd {

struct DiffOptions {
  bool common = false;  ///< Compare only the ticks that both sides have.
  bool strict = true;   ///< A difference in hidden state fails too.
  /// A tick that only one recording has fails, wherever it is. With a log it always does.
  bool every_tick = false;
  BodyFilter filter{};
  LogOptions logs{};
  std::optional<double> tolerance{};  ///< How far the values of logs may be apart.
  /// What to call the sides in the explanation, if not by their paths.
  std::array<std::string, 2> names{};
  Progress progress = no_progress;

  [[nodiscard]] std::array<std::string, 2> names_of(const std::string& a,
                                                    const std::string& b) const {
    return names[0].empty() ? std::array{a, b} : names;
  }

  /// Those that leave something out of a verdict, as a command line has them.
  [[nodiscard]] Facts filters() const;

  /// How a message about a missing tick ends. A sweep has no such option.
  [[nodiscard]] std::string_view offer_of_common() const {
    return every_tick ? "" : "; --common compares only what both have";
  }
};

/// Where a reader should look first.
struct Focus {
  std::optional<Tick> tick{};
  std::optional<Tick> hidden_tick{};
  std::optional<Id> body{};
};

struct DiffReport : Report {
  using Report::Report;
  DiffReport(Report report) : Report(std::move(report)) {}

  Focus focus{};

  /// If two recordings diverge, what the failure says of that.
  std::optional<Divergence> divergence{};
};

/// Finds the first tick whose states, blobs or logged values differ, and explains it as far as the
/// two files allow.
DiffReport diff(const std::string& path_a, const std::string& path_b,
                const DiffOptions& options = {});

/// The same for sides that are open, and of which nothing has been read.
DiffReport diff(Run& a, Run& b, const DiffOptions& options);

}  // namespace rwd
