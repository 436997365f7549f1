#pragma once

#include <optional>

#include "box2d2/identity/serial.h"
#include "box2d2/snapshot/saved_world.h"
#include "rwd/capture.h"
#include "schema/input.h"

namespace rwd {

struct SnapshotContent : SavedWorld {
  /// Gives the snapshot new, empty content.
  static SnapshotContent& start(Snapshot& snapshot) {
    return *(snapshot.content_ = std::make_unique<SnapshotContent>());
  }

  /// Only for a snapshot that is true.
  static const SnapshotContent& of(const Snapshot& snapshot) { return *snapshot.content_; }

  [[nodiscard]] std::uint64_t checksum() const;
  [[nodiscard]] std::uint64_t digest() const;

  std::optional<Error> error;
  std::optional<FloatMode> float_mode;  // Not known from bytes.
  Serial serial = new_serials();        // Its own, and that of its copies.
  Serial world = 0;                     // Of the game's world that it is from, if any.
};

}  // namespace rwd
