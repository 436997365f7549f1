#pragma once

#include "run/difference.h"
#include "rwd/capture.h"
#include "schema/input.h"

#include "box2d3/live/objects.h"

namespace rwd {

struct SnapshotContent {
  /// Gives the snapshot new, empty content.
  static SnapshotContent& start(Snapshot& snapshot) {
    return *(snapshot.content_ = std::make_unique<SnapshotContent>());
  }

  /// Only for a snapshot that is true.
  static const SnapshotContent& of(const Snapshot& snapshot) { return *snapshot.content_; }

  [[nodiscard]] std::uint64_t checksum() const;
  [[nodiscard]] std::uint64_t digest() const;

  box2d3::Image image;
  Buffer blob;
  std::optional<Error> error;
  std::optional<FloatMode> float_mode;   // Not known from bytes.
  Serial serial = box2d3::new_serial();  // Its own, and that of its copies.
  Serial world = 0;                      // Of the game's world that it is from, if any.
  box2d3::WorldHandle origin;            // The same.
};

}  // namespace rwd
