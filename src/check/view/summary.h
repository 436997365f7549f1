#pragma once

#include "check/diff/diff.h"
#include "check/present/json.h"

namespace rwd {

/// What a page and a `diff.txt` say of a failure, so that they need nothing beside them.
struct Summary {
  struct NextStep {
    std::string purpose;
    std::string command;
  };

  Facts about{};  ///< Such as the scenario, the seed and the interleaving.
  std::vector<NextStep> next_steps{};
  std::string advice{};  ///< It follows the failure's message.
  /// What went wrong, if it is not for a diff of the page's own runs to find.
  std::optional<Error> failure{};
  bool has_stopped_early = false;  ///< The failure is only that.

  /// With the message of `what`.
  [[nodiscard]] std::string text(const Error& what) const;

  /// `diff` is null for a page of one run. tools/viewer/types.js describes the result.
  [[nodiscard]] Json json(const DiffReport* diff, const DiffOptions& options) const;

  /// Where the page opens: at a divergence, even if a crash has followed it.
  [[nodiscard]] Focus focus(const DiffReport* diff) const;
};

/// The keys of a verdict that say what `diff` found.
[[nodiscard]] Facts diff_facts(const DiffReport& diff);

}  // namespace rwd
