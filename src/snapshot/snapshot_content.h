#pragma once

#include <mutex>
#include <optional>

#include "rwd/embed/snapshot.h"
#include "schema/input.h"
#include "snapshot/identity/world_tag.h"
#include "snapshot/saved_world.h"

namespace rwd {

/// Where a snapshot's objects now are in the world that it came from. A restore into that world
/// updates it, so that the next one knows what was revived. This is all that a restore changes in
/// a snapshot, and the lock lets another thread copy the snapshot meanwhile.
class Whereabouts {
 public:
  Whereabouts() = default;
  Whereabouts(const Whereabouts& other) : latest_(other.latest()) {}

  /// Nothing, until a restore has moved or a `forget` has dropped an object.
  [[nodiscard]] std::optional<Identities> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

  template <class Change>
  void update(const Identities& captured, Change change) {
    const std::scoped_lock lock(mutex_);
    change(latest_ ? *latest_ : latest_.emplace(captured));
  }

 private:
  mutable std::mutex mutex_;
  std::optional<Identities> latest_;
};

struct SnapshotContent : SavedWorld {
  /// Gives the snapshot new, empty content.
  static SnapshotContent& start(Snapshot& snapshot) {
    return *(snapshot.content_ = std::make_unique<SnapshotContent>());
  }

  /// Only for a snapshot that is true.
  static const SnapshotContent& of(const Snapshot& snapshot) { return *snapshot.content_; }

  std::optional<Error> error;
  std::optional<FloatMode> float_mode;  // Not known from bytes.
  WorldIdentity world;                  // Whose addresses the identities hold.
  mutable Whereabouts whereabouts;

  template <class T>
  void forget(std::vector<Identity<T>> Identities::* kind, const T* object) {
    whereabouts.update(identities, [&](Identities& known) { forget_object(known.*kind, object); });
  }
};

}  // namespace rwd
