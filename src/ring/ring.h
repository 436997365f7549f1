#pragma once

#include "base/fail.h"
#include "base/on_exit.h"
#include "box2d2/state/keyframe_store.h"
#include "ring/engine.h"
#include "ring/raised_keys.h"
#include "rwd/rollback.h"

namespace rwd {

struct SavedTick {
  Tick tick = 0;
  WorldHistory::Mark mark{};
  Buffer blob{};
  bool follows_load = false;  ///< Its user data may have come from the game's `load`.
  // As the tick was before the game first edited it between updates, if it has.
  std::optional<WorldHistory::Mark> unedited_mark{};
  Buffer unedited_blob{};
  bool has_forgotten = false;  ///< The game has called `forget` between updates.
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
  virtual void update_ended() = 0;

  /// An update has been saved, or a tick confirmed.
  virtual void moved_on() = 0;

  /// The game has changed the present tick between updates. The mirror's last look has found how.
  virtual void edited(const SavedTick& present, bool only_identities) = 0;

  /// The tick is leaving the window, and so will never change again. They come in order.
  virtual void settled(const SavedTick& saved) = 0;

  /// The ring is about to forget all its ticks, and to go on from this one.
  virtual void will_restart(Tick first) = 0;

  /// Whether no update has followed the last restart, so that another may take its place.
  [[nodiscard]] virtual bool has_just_restarted() const = 0;

  /// The mirror is at `first`.
  virtual void restarted(const SavedTick& first) = 0;

  /// The ring is being destroyed. Its ticks are still there, but the world may be gone.
  virtual void ring_ends() = 0;
};

/// For those that the game has made since the last update.
enum class LookForEdits : std::uint8_t { Nowhere, WhereCheap, Everywhere };

/// What is behind a Rollback, which documents the calls.
class RollbackRing {
 public:
  RollbackRing(WorldRef world, Game& game, RollbackOptions options);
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
  auto enter_present(LookForEdits where, Work work) -> decltype(work()) {
    return enter([&]() -> decltype(work()) {
      RWD_TRY(catch_up(where));
      return work();
    });
  }

  /// For a call about one tick. An edit can be in no other than the present.
  [[nodiscard]] LookForEdits if_present(Tick at, LookForEdits where) const {
    return at == tick_ ? where : LookForEdits::Nowhere;
  }

  Result<> advance();
  Result<> rewind_to(Tick target);
  Result<> resimulate_from(Tick from);
  Result<> confirm(Tick tick);
  bool first_time(std::uint64_t key) { return keys_.raise(tick_, key); }
  void hear_anew();
  Result<> sync_test(Tick ticks);
  Result<> reset(const Snapshot& snapshot, Tick at);

  /// Null if the ring lacks that tick.
  [[nodiscard]] const SavedTick* saved_at(Tick at) const;
  Result<Snapshot> snapshot(Tick at);
  Result<std::uint64_t> checksum(Tick at);
  Result<std::uint64_t> digest(Tick at);

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] Tick oldest_tick() const { return oldest_; }
  [[nodiscard]] Tick newest_tick() const { return std::max(newest_, tick_); }
  [[nodiscard]] std::optional<Tick> confirmed_tick() const { return confirmed_; }
  [[nodiscard]] bool is_updating() const { return updating_; }
  [[nodiscard]] bool is_resimulating() const { return updating_ && tick_ <= furthest_; }
  [[nodiscard]] WatchedWorld& watched() { return history_.watched(); }
  [[nodiscard]] WorldHistory& history() { return history_; }

  RingObserver* observer = nullptr;

 private:
  Result<> check_may_enter();
  Result<> catch_up(LookForEdits where);
  Result<> take_edits(SavedTick& present, LookForEdits where, bool was_restored);
  Result<> check_crosses_no_edit(Tick from, std::string_view what);
  [[nodiscard]] Result<> check_may_update_from(Tick from) const;
  std::optional<Difference> edit_at(const SavedTick& saved);
  void forget_later_ticks();
  void forget_future();
  Result<> start_again_from(Tick from, WorldHistory::Future future);
  Result<> update();
  Result<> stage();
  void store_hashes(SavedTick& present);
  Result<> restart(Tick at);
  Result<const SavedTick*> find(Tick at);
  void let_game_load(Bytes blob, const Changes& changes);
  Result<> load(Tick target, WorldHistory::Future future);
  std::uint64_t checksum(const SavedTick& saved);

  Game& game_;
  Tick window_;
  Tick first_tick_;
  Tick tick_;
  Tick oldest_;
  Tick present_;  // The last saved tick that the world was at. A failed update leaves it behind.
  Tick newest_;   // The last that can be gone to. Later ones in `saved_` are stale.
  std::optional<Tick> confirmed_;
  Tick furthest_;                     // The newest tick that an update has ever made.
  std::optional<Tick> restarted_at_;  // By a reset or a restore.
  std::uint32_t restores_seen_ = 0;
  std::uint32_t forgotten_seen_ = 0;
  bool busy_ = false;
  bool updating_ = false;
  bool just_loaded_ = false;
  bool is_load_unfinished_ = false;
  bool saves_checksums_ = false;
  bool saves_digests_ = false;
  FloatMode float_mode_;  // That of the first call. Any mode works if it never changes.
  WorldRef world_;
  WorldHistory history_;
  KeyframeStore<SavedTick> saved_;
  RaisedKeys keys_;
  // These are kept for their memory.
  Changes changes_;
  Buffer blob_;
  SyncTest sync_test_{history_};
};

}  // namespace rwd
