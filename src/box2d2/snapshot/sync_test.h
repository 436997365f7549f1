#pragma once

#include "box2d2/snapshot/saved_world.h"
#include "box2d2/snapshot/world_history.h"

namespace rwd {

/// What the sync test looks for, tick by tick. It keeps its memory from one test to the next.
class SyncTest {
 public:
  explicit SyncTest(WorldHistory& history) : history_(history) {}

  void begin();

  /// The ring has gone back, and the game's `load` has run.
  void loaded();

  /// Before the update that makes a tick again: takes up how that was the first time.
  void recall(Tick tick, WorldHistory::Mark from, WorldHistory::Mark to, Bytes blob,
              bool follows_load);

  /// After that update.
  void check_same(Tick tick, const Buffer& blob);

  void note(const Result<>& result);

  /// Fails with `diverged`. User data comes first, since it would explain the rest.
  [[nodiscard]] Result<> verdict() const { return user_data_ ? others_ : user_data_; }

 private:
  WorldHistory& history_;
  SavedWorld first_time_;
  Identities present_;
  Identities not_put_back_;  // Those whose data is still the present's, with their data of then.
  Result<> user_data_;
  Result<> others_;
};

}  // namespace rwd
