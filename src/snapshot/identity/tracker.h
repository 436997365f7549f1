#pragma once

#include <vector>

#include "rwd/core/result.h"
#include "snapshot/box2d/object_ids.h"

class b2World;

namespace rwd {

/// How an object of a program's own world is recognised later.
template <class T>
struct Identity {
  Id id = 0;
  T* object = nullptr;  ///< It may be gone. Null if the identity came from bytes.
  std::uintptr_t user_data = 0;
  std::uint64_t build = 0;  ///< What it cannot change: its kind, and the bodies that it is on.
  bool forgotten = false;
};

/// Each by id.
struct Identities {
  std::vector<Identity<b2Body>> bodies;
  std::vector<Identity<b2Fixture>> fixtures;
  std::vector<Identity<b2Joint>> joints;
};

/// Identities with no address and no user data yet.
[[nodiscard]] Identities identities_in(const State& state);

/// Whom a tracker works for, which decides how it recognises objects. Each marks the bodies that it
/// has seen with a spare flag of its own, so a body without that mark is new whatever its address.
enum class TrackFor : std::uint8_t {
  Snapshot,         ///< By address and user data.
  ForeignSnapshot,  ///< By user data alone. Equal ones are matched oldest first.
  Rollback,         ///< Like a snapshot, but it sees every tick, so for bodies the mark is enough.
  Recorder,         ///< By address alone, so that its ids do not depend on what malloc returns.
  Preload,          ///< Like a recorder, which the program may have on the same world.
};

/// Keeps a roster for a world whose program creates and destroys without telling anyone.
class Tracker {
 public:
  explicit Tracker(TrackFor rule) : rule_(rule) {}

  /// Starts from what was known when a state was captured.
  Tracker(TrackFor rule, Identities known, NextIds next_ids);

  /// Both fail with `usage` inside a step.
  Result<> capture(b2World& world, State& state);

  /// `then` are the identities of the state. Those that it revives get their user data back.
  Result<> restore(b2World& world, const State& state, const Identities& then);

  /// As of the last capture or restore.
  [[nodiscard]] const ObjectIds& ids() const { return ids_; }
  [[nodiscard]] Identities& identities() { return known_; }

  /// As the last restore found them.
  [[nodiscard]] const Identities& before_restore() const { return earlier_; }

 private:
  Result<> look(b2World& world, bool keep_order);

  TrackFor rule_;
  ObjectIds ids_;
  Identities known_;
  Identities earlier_;
};

/// Makes sure that nothing is taken for this object again.
template <class T>
void forget_object(std::vector<Identity<T>>& identities, const T* object) {
  for (Identity<T>& identity : identities)
    identity.forgotten = identity.forgotten || identity.object == object;
}

}  // namespace rwd
