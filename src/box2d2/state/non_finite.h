#pragma once

// Infinities and NaNs that a state may not hold. Limits and thresholds may well be infinite.

#include <optional>
#include <span>

#include "box2d2/state/field_name.h"
#include "schema/input.h"

namespace rwd {

struct NonFinite {
  FieldName place;  ///< A joint's has the joint's second body too.
  Fact value;

  /// Such as "body 2 force.x is nan".
  [[nodiscard]] std::string text() const;
};

/// Its floats are all that may be wrong with the state.
[[nodiscard]] std::optional<NonFinite> find_non_finite(const State& state);

/// What to make of an infinity in a joint or a threshold, where it is mostly harmless.
enum class InfiniteBounds : bool { Allow, Report };

/// These look only where the patch or the effects that led to `state` wrote such a value.
[[nodiscard]] std::optional<NonFinite> find_non_finite(
    const State& state, const Patch& patch, InfiniteBounds bounds = InfiniteBounds::Allow);
[[nodiscard]] std::optional<NonFinite> find_non_finite(const State& state,
                                                       std::span<const Effect> effects);

/// For a state that has not been validated. Says which field of which table.
[[nodiscard]] std::optional<std::string> find_non_finite_column(const State& state);

}  // namespace rwd
