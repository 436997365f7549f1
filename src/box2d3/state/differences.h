#pragma once

#include "run/difference.h"

#include "box2d3/state/seen.h"

namespace rwd::box2d3 {

/// Every field that a call could have changed and that differs, slot by slot. The likeliest causes
/// come first. A shape is `shapes[ID]` of its body.
[[nodiscard]] std::vector<Edit> edits_between(const Seen& a, const Seen& b);

/// The likeliest of those, or else a field that Box2D keeps for itself, with its body's user data.
/// Nothing if the two have the same hash. They must hold their rows in the same way.
[[nodiscard]] std::optional<Difference> first_difference(const Image& a, const Image& b);

/// For two moments of one world that have the same hash: a name or a colour that differs, or else,
/// if asked for, user data.
[[nodiscard]] std::optional<Difference> label_difference(const Image& a, const Image& b,
                                                         bool with_user_data);

/// A NaN that the patch has written to `seen`, or an infinity other than a limit.
[[nodiscard]] std::optional<std::pair<FieldName, float>> find_non_finite(const Patch& patch,
                                                                         const Seen& seen);

}  // namespace rwd::box2d3
