#pragma once

#include "rwd/embed/rollback.h"
#include "snapshot/base/fail.h"
#include "snapshot/identity/tracker.h"
#include "snapshot/saved_world.h"
#include "snapshot/state/keyframe_store.h"
#include "snapshot/state/renumber.h"

namespace rwd {

struct SavedTick : SavedWorld {
  Tick tick = 0;
  bool follows_load = false;  ///< The game's `load` ran just before the update that made it.
};

/// Hears what happens to a ring's ticks.
class RingObserver {
 public:
  virtual ~RingObserver() = default;

  /// `from` stays valid until the update has ended. That of a failed update is not told.
  virtual void update_begins(const SavedTick& from) = 0;
  virtual void update_ended(const SavedTick& made) = 0;

  /// The tick is leaving the window, and so will never change again. They come in order.
  virtual void settled(const SavedTick& saved) = 0;

  /// The ring is about to forget all its ticks, and to go on from this one.
  virtual void restarts(const SavedTick& first) = 0;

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
    const Raised busy(busy_);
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

  /// Makes the next tick and saves it. In a sync test, `verdict` gets the first difference from
  /// what was saved for that tick before.
  Result<> update(Result<>* verdict = nullptr);

  Result<> rewind_to(Tick target);
  Result<> resimulate_from(Tick from);
  Result<> sync_test(Tick ticks);
  Result<> reset(const Snapshot& snapshot, Tick at);

  /// Also finds a tick that a reset has just gone back behind.
  [[nodiscard]] const SavedTick* saved_at(Tick at) const;
  [[nodiscard]] Result<const SavedTick*> find(Tick at) const;
  Result<Snapshot> snapshot(Tick at) const;
  Result<std::uint64_t> checksum(Tick at);
  Result<std::uint64_t> digest(Tick at);

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Tick oldest_tick() const { return oldest_; }
  [[nodiscard]] bool is_updating() const { return updating_; }
  [[nodiscard]] bool is_resimulating() const { return updating_ && tick_ <= furthest_; }
  [[nodiscard]] b2World& world() { return world_; }
  [[nodiscard]] Tracker& tracker() { return tracker_; }

  RingObserver* observer = nullptr;

 private:
  /// Holds a flag up until the scope ends, also by an exception of the game's.
  class Raised {
   public:
    explicit Raised(bool& flag) : flag_(flag = true) {}
    Raised(const Raised&) = delete;
    ~Raised() { flag_ = false; }

   private:
    bool& flag_;
  };

  Result<> check_may_enter();
  Result<> catch_up();
  Result<> stage();
  void restart_from_staged();
  Result<> load(Tick target);
  std::uint64_t checksum(const SavedWorld& saved);

  b2World& world_;
  Game& game_;
  Tick window_;
  Tick first_tick_;
  Tick tick_;
  Tick oldest_;
  Tick furthest_;                     // The newest tick that an update has ever made.
  std::optional<Tick> restarted_at_;  // By a reset or a restore.
  std::uint32_t restores_seen_ = 0;
  bool busy_ = false;
  bool updating_ = false;
  bool just_loaded_ = false;
  FloatMode float_mode_;  // That of the first call. Any mode works if it never changes.
  Tracker tracker_{recognition::rollback};
  KeyframeStore<SavedTick> saved_;
  // These are kept for their memory.
  Changes changes_;
  std::vector<Pose> poses_;
  Renumbering list_order_;
  State scratch_;
};

}  // namespace rwd
