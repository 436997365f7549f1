#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rwd/capture.h"
#include "rwd/result.h"

namespace rwd {

/// What a rollback ring needs from a game.
class Game {
 public:
  virtual ~Game() = default;

  /// Applies the inputs of `tick` and steps the world. After a rollback it is called again for the
  /// same ticks.
  virtual void update(Tick tick) = 0;

  /// Appends whatever else `update` depends on, such as a random generator, to the empty `blob`.
  /// Checksums and the sync test cover these bytes, so they must hold no address or padding.
  virtual void save(std::vector<std::byte>& /*blob*/) {}

  /// The world has just been restored: takes the blob back and mends pointers.
  virtual void load(std::span<const std::byte> /*blob*/, const Changes& /*changes*/) {}
};

struct RollbackOptions {
  Tick window_ticks = 8;  ///< How far back it can go.
  Tick first_tick = 0;    ///< The tick that the world is at. The first call that needs it saves it.

  /// The game's promise not to edit a static body or its fixtures in place, so that they need not
  /// be looked at, nor to call `ShiftOrigin`. It may still create and destroy them, and set one up
  /// before the next step or while it has no fixture. `load` may set any user data. `sync_test`
  /// checks the promise, but misses an edit that is undone before it looks.
  ///
  /// Create the level first: when an object goes, or gets a fixture, all younger ones are looked at
  /// again. A static body at a coordinate of -0 is never skipped, since a step can turn that into
  /// 0.
  bool fixed_scenery = false;

#if RWD_BOX2D == 3
  /// Box2D 3.1 may give other results with several workers, so a ring refuses such a world with
  /// `usage`. This takes the risk.
  bool allow_workers = false;
#endif
};

class RollbackRing;

/// The last ticks of a game, for rollback netcode, lag compensation and rewind mechanics. It
/// allocates nothing once warm.
///
/// Every call fails with `usage` from inside a step or one of the game's three functions, or for a
/// tick outside the window, with `float_mode` if the thread's is not that of the first call,
/// and with the errors of `capture`.
///
/// An edit between updates, of the world or of what `save` writes, belongs to the tick that the
/// ring is at. Only a setter of a static body among over 256 static fixtures counts as the next
/// update's instead, unless it follows a rewind.
///
/// If `restore` or another ring has changed the world since the last call, the history starts anew
/// from there, even before a confirmed tick.
class Rollback {
 public:
  /// The world and the game must outlive it.
  Rollback(WorldRef world, Game& game, RollbackOptions options);
  Rollback(Rollback&& other) noexcept;
  Rollback& operator=(Rollback&& other) noexcept;
  ~Rollback();

  /// Calls `update(tick())` and saves the tick that it makes.
  Result<> advance();

  /// Takes the world to `target` and calls `load`: back, or forward again. The later ticks stay
  /// until the next update or edit. After `load`, `save` must write the same bytes, or that is an
  /// edit.
  Result<> rewind_to(Tick target);

  /// Says that no input up to this tick will change, so that a recorder takes it for final. The
  /// game may still look at an earlier one. An update from there fails with `usage`, and an edit
  /// there lasts only until it leaves. Fails with `usage` for a tick after `newest_tick()`.
  Result<> confirm(Tick tick);

  /// In `update`: false if this tick has raised this key before, in this update or in one that was
  /// rolled back. Play the key's sound if it is true. After a `reset` from beyond the window, all
  /// keys count as raised up to where the window began.
  [[nodiscard]] bool first_time(std::uint64_t key);

  /// Makes the ticks after the present one new to `first_time` and `resimulating`: for a player who
  /// has rewound, or has been `reset` to a checkpoint, and plays on. A `reset` to `first_tick` from
  /// beyond the window does so too.
  void hear_anew();

  /// Goes back to `from` and updates up to the present again: the answer to a late input. If that
  /// would lose an edit between updates, it fails with `usage` and the edit's `tick`, `body` and
  /// `field`, and changes nothing. So does `sync_test`.
  Result<> resimulate_from(Tick from);

  /// Restores a snapshot of any world, calls `load`, and starts the history there, as tick `at`:
  /// for a peer that joins late or is out of sync. Also fails with the errors of `restore`.
  Result<> reset(const Snapshot& snapshot, Tick at);

  /// Resimulates the last `ticks`, or as many as are in the window and not confirmed, and compares
  /// each with the first time, hidden state and blob included. Call it after every `advance` in a
  /// test build. It fails with `usage` if there is no such tick.
  ///
  /// Fails with `diverged` and the first difference's `tick`, `body`, `user_data`, `field`, `a`,
  /// `b` and `ulps`, as far as they apply. So it does, with the field `user_data`, if `update` has
  /// changed an object's user data and `load` does not put that back. The world is in the present
  /// either way.
  Result<> sync_test(Tick ticks);

  [[nodiscard]] Tick tick() const;
  [[nodiscard]] Tick oldest_tick() const;
  [[nodiscard]] Tick newest_tick() const;  ///< How far `rewind_to` can go forward.

  /// Whether `update` is running for a tick that it has run for before.
  [[nodiscard]] bool resimulating() const;

  /// A tick in the window, or the error. The world is not touched. An earlier tick takes a walk
  /// through the changes, which in a long window costs milliseconds and doubles the ring's memory.
  [[nodiscard]] Snapshot snapshot(Tick at);

  /// What that snapshot would give. The checksum is the one to compare with a peer's.
  Result<std::uint64_t> checksum(Tick at);
  Result<std::uint64_t> digest(Tick at);

  /// The same as `Snapshot::forget`.
#if RWD_BOX2D == 3
  void forget(b2BodyId body);
  void forget(b2ShapeId shape);
  void forget(b2JointId joint);
#else
  void forget(const b2Body* body);
  void forget(const b2Fixture* fixture);
  void forget(const b2Joint* joint);
#endif

 private:
  friend class Recorder;

  std::unique_ptr<RollbackRing> ring_;
};

}  // namespace rwd
