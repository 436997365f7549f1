#pragma once

#include <optional>

#include "box2d2/identity/identity.h"
#include "box2d2/state/compare.h"
#include "rwd/capture.h"

namespace rwd {

/// What a snapshot and a tick of a ring have in common.
struct SavedWorld {
  State state;
  Identities identities;
  Buffer blob;
};

/// In the state, with the body's user data, or else in the blob. The ids must mean the same in
/// both.
[[nodiscard]] std::optional<Difference> first_difference(const SavedWorld& a, const SavedWorld& b);

/// The same, but nothing if only the ids differ.
[[nodiscard]] std::optional<Difference> difference_beyond_ids(const SavedWorld& a,
                                                              const SavedWorld& b);

/// A copy with the ids that `capture` gives.
[[nodiscard]] SavedWorld in_list_order(const SavedWorld& saved);

/// `world` is the serial of the game's world that it is from, or 0.
[[nodiscard]] Snapshot snapshot_of(const SavedWorld& saved, Serial world,
                                   std::optional<FloatMode> float_mode);
[[nodiscard]] Snapshot snapshot_of(Error error);

}  // namespace rwd
