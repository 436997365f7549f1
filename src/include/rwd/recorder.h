#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "rwd/capture.h"
#include "rwd/result.h"

namespace rwd {

/// How much a recorder watches while the game's listener or filter runs. Box2D 3 needs none.
///
/// "Near" is the filter's answer, the world's settings, the contact, its fixtures and bodies, and
/// those bodies' 64 newest contacts and joints. In `BeginContact` and `EndContact` it is every body
/// too, up to 16 + 65,536 / bodies times in a step.
enum class Tape : std::uint8_t {
  Near,  ///< What is near the contact. If a callback reaches further, the file may not replay.
  Full,  ///< As `Checked`, but it watches everything. Its cost grows with callbacks times bodies.
  /// As `Near`, and it plays each step again on a second world, to store whatever that has missed.
  Checked,
};

struct RecorderOptions {
  std::string name = "game";
  Tick keyframe_interval = 50;  ///< 0 keeps only the first.

  /// The most ticks that a crash can lose. With 1, the file also has the edits and the arguments of
  /// a step that never ended.
  Tick flush_interval = 50;

  Tape tape = Tape::Checked;
  bool keep_file_open = true;  ///< False suits a program that closes descriptors not its own.

  /// What reports, exports and the viewer call a body. It is asked once for each, when the recorder
  /// first sees it, and must not change the world. A ring's rollback or reset can make a body new
  /// again.
#if RWD_BOX2D == 3
  std::function<std::string(b2BodyId body)> name_body{};  ///< By default, Box2D's own name.
#else
  std::function<std::string(const b2Body& body)> name_body{};
#endif

  /// As in `RollbackOptions`. Recording stops with `usage` if a check finds the promise broken. One
  /// comes every 50 steps, and one in `close`, which then needs the world to exist. A ring's
  /// recorder follows the ring's option, and leaves the checks to `sync_test`.
  bool fixed_scenery = false;

  /// Stores the poses of each tick, so that any rewind-cli can draw and compare the file. Without
  /// them it is smaller, and can be read only where it replays. Box2D 3 always has them.
  bool poses = true;

  /// Keeps at least this many of the newest ticks and up to twice as many, with a ring two windows
  /// more: a flight recorder. 0 keeps all. It writes `PATH.partial.next` too, so that dropping old
  /// ticks takes no copy. It does take one once rewinds have made 16 times as many ticks as it
  /// keeps.
  Tick keep_ticks = 0;
};

class GameRecording;
class Rollback;

/// Records a world that the program steps itself, so that it can be compared and drawn, and with
/// Box2D 2.4 replayed, with none of the program's code. It never changes what the program computes.
class Recorder {
 public:
  /// Tick 0 is the world as the first `step` finds it. The file is `PATH.partial` until `close`.
  /// An older one of that name becomes `PATH.partial.1`. Five are kept: the largest, and the newest
  /// of the rest.
  Recorder(WorldRef world, std::string path, RecorderOptions options = {});

  /// For a game that rolls back. Each tick is one `update`, with any number of steps, and is
  /// stored as it finally stood, under the ring's number, with its blob. The first is the tick that
  /// the next `update` starts from. A ring takes one recorder at a time, and closes it if it is
  /// destroyed first. An exception from `update` stops it, unless a rollback takes that back.
  ///
  /// A new recorder that follows a `reset` at once closes the old one. Otherwise the old one goes
  /// on, and if the `reset` was to a tick:
  /// - inside the window, that tick stays as the game had it, so `diff` still finds the desync. The
  ///   snapshot is the first edit of the next update, and bodies may get new ids;
  /// - later, the file skips the ticks between, and the old window's are unconfirmed. A timeline
  ///   refuses such a file;
  /// - before the window, the next update takes the later ticks back;
  /// - at or before the file's first, the ticks so far are finished as `NAME.earlier-N.rwd` and the
  ///   file begins anew. With `keep_ticks`, so it is for any tick before the window, and only the
  ///   last such run is kept.
  Recorder(Rollback& ring, std::string path, RecorderOptions options = {});

  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;

  /// Closes, and drops any error. The world may be gone by then.
  ~Recorder();

  /// Takes the place of Box2D's step. It always steps the world, also once recording has stopped.
#if RWD_BOX2D == 3
  void step(float time_step, int sub_steps);
#else
  void step(float time_step, int velocity_iterations, int position_iterations);
#endif

  /// Adds bytes of the game's own, such as the players' inputs, to the tick that the running or the
  /// next update starts from. When a tick is updated again, what its last update added is dropped.
  void attach(std::span<const std::byte> bytes);

  /// Why recording stopped early, if it did: `io`, `non_finite`, `limit`, an error of `capture`, or
  /// `usage` if a ring's update has stepped the world by itself, or a ring has rolled back a world
  /// that is recorded without it. The ticks before that stay in `PATH.partial`.
  Result<> status() const;

  /// Writes a closed file of all ticks that are kept, up to now, and goes on recording. It takes as
  /// long as copying them does. Fails as `close` does, but a failure to write `path` stops nothing.
  Result<> save(const std::string& path);

  /// Finishes the file and gives it its name. Fails with `status()`, with `io`, or with `usage`
  /// inside a step or if there was none. If the game confirms a ring's ticks, the file ends at the
  /// last of those. If not, ticks that the ring could still roll back are marked as unconfirmed.
  Result<> close();

  /// The same, but the file ends at `last_tick`, which must be one that all peers have confirmed.
  /// If that is not in the ring's window, or without a ring not `tick()`, it fails with `usage` and
  /// stays open.
  Result<> close(Tick last_tick);

  /// The tick at which `close()` would end the file. Unlike `save`, that leaves out unconfirmed
  /// ticks that lie ahead of a ring which has gone back.
  [[nodiscard]] Tick tick() const;

 private:
  std::unique_ptr<GameRecording> recording_;
};

/// Makes a closed file of what a crash has left in `PATH.partial`, and leaves that as it is. Call
/// it before a new recorder takes the path. Fails with `io` if there is no such file, and with
/// `damaged` if it has no tick.
Result<> recover(const std::string& partial_path, const std::string& path);

}  // namespace rwd
