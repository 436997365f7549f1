#pragma once

#include "rwd/embed/rollback.h"
#include "snapshot/base/fail.h"
#include "snapshot/state/keyframe_store.h"
#include "snapshot/sync_test.h"
#include "snapshot/world_history.h"

namespace rwd {

struct SavedTick {
  Tick tick = 0;
  WorldHistory::Mark mark{};
  Buffer blob{};
  bool follows_load = false;  ///< The game's `load` ran just before the update that made it.
  // These spare a walk back to the tick, once the game has shown that it asks for them.
  std::optional<std::uint64_t> checksum{};
  std::optional<std::uint64_t> digest{};
};

/// Hears what happens to a ring's ticks.
class RingObserver {
 public:
  virtual ~RingObserver() = default;

  /// The mirror is at `from`. If that is not the ring's tick, an update has failed.
  virtual void update_begins(const SavedTick& from) = 0;

  /// The mirror's last look has found what came after the update's last step.
  virtual void update_ended(const SavedTick& made) = 0;

  /// The tick is leaving the window, and so will never change again. They come in order.
  virtual void settled(const SavedTick& saved) = 0;

  /// The ring is about to forget all its ticks, and to go on from this one.
  virtual void will_restart(Tick first) = 0;

  /// If the ring had that tick, the mirror's last look has found how the new one differs from it.
  virtual void restarted(const SavedTick& first) = 0;

  /// The ring is being destroyed. Its ticks are still there, but the world may be gone.
  virtual void ring_ends() = 0;
};

/// What is behind a Rollback, which documents the calls.
class RollbackRing {
 public:
  RollbackRing(b2World& world, Game& game, RollbackOptions options);
  RollbackRing(const RollbackRing&) = delete;
  ~RollbackRing();

  /// Runs `work`, unless this is no moment for it.
  template <class Work>
  auto enter(Work work) -> decltype(work()) {
    RWD_TRY(check_may_enter());
    busy_ = true;
    const OnExit leave([&] { busy_ = false; });
    return work();
  }

  /// The same, once the newest saved tick is the world as it is.
  template <class Work>
  auto enter_present(Work work) -> decltype(work()) {
    return enter([&]() -> decltype(work()) {
      RWD_TRY(catch_up());
      return work();
    });
  }

  /// Makes the next tick and saves it.
  Result<> update();

  Result<> rewind_to(Tick target);
  Result<> resimulate_from(Tick from);
  Result<> sync_test(Tick ticks);
  Result<> reset(const Snapshot& snapshot, Tick at);

  /// Null if the ring lacks that tick.
  [[nodiscard]] const SavedTick* saved_at(Tick at) const;
  Result<Snapshot> snapshot(Tick at);
  Result<std::uint64_t> checksum(Tick at);
  Result<std::uint64_t> digest(Tick at);

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Tick oldest_tick() const { return oldest_; }
  [[nodiscard]] bool is_updating() const { return updating_; }
  [[nodiscard]] bool is_resimulating() const { return updating_ && tick_ <= furthest_; }
  [[nodiscard]] WatchedWorld& watched() { return watched_; }
  [[nodiscard]] WorldHistory& history() { return history_; }

  RingObserver* observer = nullptr;

 private:
  Result<> check_may_enter();
  Result<> catch_up();
  Result<> stage();
  Result<> restart(Tick at);
  [[nodiscard]] Result<const SavedTick*> find(Tick at) const;
  Result<> load(Tick target, WorldHistory::Future future);
  std::uint64_t checksum(const SavedTick& saved);

  Game& game_;
  Tick window_;
  Tick first_tick_;
  Tick tick_;
  Tick oldest_;
  Tick newest_;                       // The last that was saved. Later ones in `saved_` are stale.
  Tick furthest_;                     // The newest tick that an update has ever made.
  std::optional<Tick> restarted_at_;  // By a reset or a restore.
  std::uint32_t restores_seen_ = 0;
  bool busy_ = false;
  bool updating_ = false;
  bool just_loaded_ = false;
  bool saves_checksums_ = false;
  bool saves_digests_ = false;
  FloatMode float_mode_;  // That of the first call. Any mode works if it never changes.
  WatchedWorld watched_;
  WorldHistory history_{watched_};
  KeyframeStore<SavedTick> saved_;
  // These are kept for their memory.
  Changes changes_;
  SyncTest sync_test_;
};

}  // namespace rwd
