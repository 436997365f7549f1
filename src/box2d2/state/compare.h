#pragma once

// Where two states, scenes or inputs differ.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/hash.h"
#include "base/id.h"
#include "base/leaves.h"
#include "box2d2/state/field_name.h"
#include "rwd/result.h"
#include "schema/input.h"
#include "schema/state.h"

namespace rwd {

/// In the order of the schema, whatever it means.
[[nodiscard]] std::optional<Difference> first_differing_row(const State& a, const State& b);

/// Prefers a difference in the poses, then one that a call of Box2D could have made (edits.h), to
/// one in Box2D's own bookkeeping.
[[nodiscard]] std::optional<Difference> first_difference(const State& a, const State& b);

/// Names, notes and attachments are not compared: they change nothing that is simulated.
[[nodiscard]] std::optional<Difference> first_difference(const Scene& a, const Scene& b);
[[nodiscard]] std::optional<Difference> first_difference(const Input& a, const Input& b);

}  // namespace rwd
