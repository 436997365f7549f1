#pragma once

// The steps of a search for a cause that are the same on every engine.

#include <functional>

#include "file/tick_reader.h"
#include "run/compare/divergence.h"

namespace rwd {

/// Leaves the edits that were no difference before.
void drop_known(std::vector<Edit>& edits, const std::vector<Edit>& known);

/// How two steps differ in their arguments. If only one is a step: in how many their ticks have.
[[nodiscard]] std::vector<Edit> step_differences(const GameStep& a, const GameStep& b,
                                                 const Input& tick_a, const Input& tick_b);

[[nodiscard]] inline bool moves_a_body(const InputDifference& input) {
  return input.edits.front().rank <= Edit::Rank::Motion;
}

/// Sorts the edits and the values that were found, and takes the first value for the headline.
/// `edits_now` gives the fields that differ at `values_tick`.
void put_the_likeliest_first(Divergence& found,
                             const std::function<std::vector<Edit>()>& edits_now);

Result<> compare_attachments(TickReader& a, TickReader& b, Divergence& found);

}  // namespace rwd
