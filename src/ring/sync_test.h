#pragma once

#include "box2d2/snapshot/saved_world.h"

namespace rwd {

/// What the sync test looks for, tick by tick. It keeps its memory from one test to the next.
class SyncTest {
 public:
  void begin(const Identities& present);

  /// The ring has gone back to `state` and `saved`, and the game's `load` has left the objects as
  /// `live`.
  void loaded(const State& state, const Identities& saved, const Identities& live);

  /// Both come once `first_time` has been brought to that tick.
  void check_user_data(Tick tick, bool follows_load);
  void check_same(Tick tick, const State& state, const Identities& identities, const Buffer& blob);

  void note(const Result<>& result);

  /// Fails with `diverged`. User data comes first, since it would explain the rest.
  [[nodiscard]] Result<> verdict() const { return user_data_ ? others_ : user_data_; }

  SavedWorld first_time;

 private:
  Identities present_;
  Identities not_put_back_;  // Those whose data is still the present's, with their data of then.
  Result<> user_data_;
  Result<> others_;
};

}  // namespace rwd
