#pragma once

// What lies behind the handles of snapshots and rings.

#include <mutex>
#include <vector>

#include "rwd/snapshot.h"

#include "c/engine.h"

namespace rwd::c {

struct HeldSnapshot {
  Snapshot snapshot;
  std::mutex bytes_mutex;
  std::vector<std::byte> bytes;  ///< Once they have been asked for.
};

using Snapshots = Handles<rwd_snapshot, HeldSnapshot>;

/// A new handle, or the snapshot's error.
Result<rwd_snapshot*> handle_of(Snapshot snapshot);

/// In the order that `rwd_load_function` promises.
void list_changes(const Changes& changes, std::vector<rwd_change>& list);

/// A ring, and the game that passes its calls on.
class HeldRing final : Game {
 public:
  HeldRing(WorldRef world, const rwd_game& game, RollbackOptions options)
      : game_(game), ring(world, *this, options) {}

  /// Once `save` has given a blob that cannot be read, no tick can be trusted.
  [[nodiscard]] const Result<>& blob_status() const { return blob_status_; }

 private:
  void update(Tick tick) override;
  void save(std::vector<std::byte>& blob) override;
  void load(std::span<const std::byte> blob, const Changes& changes) override;

  rwd_game game_;
  Result<> blob_status_;
  std::vector<rwd_change> changes_;  // Kept for its memory.

 public:
  std::weak_ptr<void> recorder;  ///< The ring calls it, and its `name_body` may free it.
  Rollback ring;                 // Last, since it must not outlive the others.
};

using Rings = Handles<rwd_rollback, HeldRing>;

}  // namespace rwd::c
