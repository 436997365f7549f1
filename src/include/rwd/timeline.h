#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rwd/binding.h"

namespace rwd {

enum class Lifecycle : std::uint8_t { Created, Running, Suspended, Stopped };
enum class HistoryMode : std::uint8_t { Disabled, Ready, Previewing };

struct TimelineOptions {
  /// Counts commits, the present one included: 0 turns history off, and 1 is refused. A recording
  /// gets at least as much as it needs.
  std::size_t capacity = 201;
  Tick keyframe_interval = 50;
  std::size_t inbox_capacity = 256;
  std::size_t trace_capacity = 8192;  ///< In events.
  ContextLayout layout{};
  std::vector<System>
      systems{};               ///< They run after the scenario's script and the inbox's commands.
  Binding* binding = nullptr;  ///< Must outlive the timeline, or its `stop`.
};

struct TimelineStatus {
  Lifecycle lifecycle = Lifecycle::Created;
  HistoryMode mode = HistoryMode::Disabled;
  bool tick_fault = false;     ///< A tick failed. `confirm` clears this.
  bool binding_fault = false;  ///< The presentation may be wrong. `correct` clears this.
  bool can_confirm = false;    ///< As far as is known without asking the binding.
  Tick tick = 0;
  Tick preview_tick = 0;  ///< The same as `tick` unless an older one is previewed.
  Tick window_from = 0;
  std::uint64_t epoch = 0;
  std::uint64_t revision = 0;
  std::size_t count = 0;      ///< Entries in history.
  std::size_t pending = 0;    ///< Messages in the inbox.
  std::uint64_t dropped = 0;  ///< Messages that came during a preview, or repeated an id.
  std::size_t frozen = 0;
  Tick restore_steps = 0;    ///< Of the last preview.
  std::uint64_t digest = 0;  ///< Of the live world.

  bool operator==(const TimelineStatus&) const = default;
};

/// A simulation that can be scrubbed, watched again and branched. docs/timeline.md introduces it.
///
/// A call that the present state does not allow fails with `refused`, has a `why` among its facts,
/// and changes nothing. A timeline is for one thread at a time.
class Timeline {
 public:
  /// `source` is a scenario file, a preset's name or a recording. Fails as reading it does, and
  /// with `usage` on bad options, or a layout with a repeated name, a cycle, or a derived slot that
  /// depends on one that is missing or not temporal.
  [[nodiscard]] static Result<Timeline> open(const std::string& source,
                                             TimelineOptions options = {});

  Timeline(Timeline&& other) noexcept;
  Timeline& operator=(Timeline&& other) noexcept;
  ~Timeline();

  /// Allocates its history and commits the first tick. A recording is played up to its last tick.
  Result<> start();

  /// Stop and start the ticks. The inbox stays.
  Result<> suspend();
  Result<> resume();

  /// Empties its history, for good.
  Result<> stop();

  /// Makes one tick. The systems all read one view. Then the script's commands apply, the inbox's
  /// and the systems', the world steps, and derived slots are rebuilt. If a system fails, throws or
  /// calls the timeline, or the world goes non-finite, nothing is committed. No more ticks are then
  /// made until `confirm`, which needs no preview if there is no older entry.
  Result<> advance();

  /// The same from suspended, where it stays.
  Result<> debug_step();

  /// Refuses a message of another epoch or for a past tick, one that names a body or a joint while
  /// a `switch_preset` waits, and any after a tick fault or if the inbox is full. One that comes
  /// during a preview, or repeats one of the last 4,096 ids, is dropped and counted.
  Result<> post(Message message);

  /// Clears the inbox and stops the ticks, so that history can be previewed.
  Result<> begin();

  /// Shows the tick `depth` before the present through the binding. The live world does not change,
  /// no system runs and no event fires. It steps a scratch world from the keyframe before that
  /// tick.
  Result<> preview(Tick depth);

  /// Makes the previewed tick the present, in a new epoch, and discards its future.
  Result<> confirm();
  Result<> cancel();

  /// After a binding's fault: shows the present again, and ends any preview.
  Result<> correct();

  [[nodiscard]] TimelineStatus status() const;

  /// The present. The view expires at the timeline's next change.
  [[nodiscard]] Result<View> present() const;

  [[nodiscard]] Result<Commit> entry(Tick depth) const;

  /// The events of the steps from tick `from` on that are on this branch and still in the trace.
  [[nodiscard]] std::vector<Event> trace(Tick from) const;

  /// The nearest dynamic or frozen body within 0.75 m in the tick that is shown; the lower id on a
  /// tie.
  [[nodiscard]] std::optional<std::uint32_t> pick(Vec2 point) const;

  /// The id of a body that the present scene names.
  [[nodiscard]] Result<std::uint32_t> find_body(const std::string& name) const;

  /// Writes the window of the present branch as a recording.
  Result<> save(const std::string& path) const;

  class Impl;  ///< Not part of the interface.

 private:
  explicit Timeline(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace rwd
