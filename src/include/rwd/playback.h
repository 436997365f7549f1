#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "rwd/capture.h"
#include "rwd/result.h"

namespace rwd {

/// Plays a recording of Box2D 2.4 into a world of its own, with none of the game's code. The world,
/// its objects, names and attachments are valid until the next `seek` or `step`.
class Playback {
 public:
  /// Starts at the first tick. Fails with `io`, `damaged`, `limit`, `bad_input` for a newer format
  /// or Box2D 3, `fingerprint` if the recording does not fit this Box2D, or `other_box2d`.
  [[nodiscard]] static Result<Playback> open(const std::string& path);

  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  [[nodiscard]] Tick first_tick() const;
  [[nodiscard]] Tick last_tick() const;
  [[nodiscard]] Tick tick() const;

  /// Both check each tick against the recording. `step` goes over ticks that a resync has skipped.
  /// They fail with `usage` for a tick that it lacks, and then stay where they are. After
  /// `diverged`, `fingerprint` or an error of the file, the world is not the recorded one until a
  /// later call succeeds.
  Result<> seek(Tick target);
  Result<> step();

  /// To draw and to query. Its objects have no user data.
  [[nodiscard]] const b2World& world() const;

  /// What the game or the scenario called a body of `world()`. Empty if it has no name.
  [[nodiscard]] std::string_view name(const b2Body& body) const;

  /// What the game attached to the update from this tick. The last tick has none.
  [[nodiscard]] std::span<const std::byte> attachment() const;

  /// This tick, for the game to run its own code from. If a ring was recorded, it has the blob and
  /// the user data too. After a failed move it holds that error.
  [[nodiscard]] Snapshot snapshot() const;

 private:
  struct Impl;
  explicit Playback(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace rwd
