#pragma once

#include <memory>
#include <mutex>

#include "box2d2/replay/player.h"
#include "file/step_result.h"
#include "rwd/binding.h"
#include "timeline/keyframe_trail.h"

namespace rwd {

struct HistoryEntry {
  Commit commit;
  Input input;  ///< What led to it from the tick before.
  StepResult result;
  Buffer projection;
};

/// The last ticks of one branch, and the keyframes to rebuild them from. It holds more entries than
/// it shows: those between the oldest keyframe and the start of the window. Several threads may
/// call its const functions at once.
class History {
 public:
  /// Allocates the entries. `capacity` is at least 1.
  void start(std::size_t capacity, Tick keyframe_interval, const Keyframe& first,
             std::size_t projection_size);

  /// A tick's entry. The ring has a spare, so the next tick's may be filled in before `commit`.
  [[nodiscard]] HistoryEntry& at(Tick tick) { return entries_[tick % std::ssize(entries_)]; }
  [[nodiscard]] const HistoryEntry& at(Tick tick) const {
    return entries_[tick % std::ssize(entries_)];
  }

  /// Does the part of adding a tick that can fail; `commit` does the rest. With `restarts`, the
  /// window will begin at this tick.
  Result<> stage(const Simulation& simulation, bool restarts);
  void commit() noexcept;

  void discard_after(Tick tick) noexcept;

  /// Brings `simulation` to a tick of the window. If it is `on_branch`, it may go on from where it
  /// is.
  Result<SeekStats> rebuild(Simulation& simulation, Tick target, bool on_branch = false) const;

  /// Writes the window as a recording.
  Result<> save(const std::string& path, Header header) const;

  [[nodiscard]] Tick oldest() const { return oldest_; }
  [[nodiscard]] Tick newest() const { return newest_; }
  /// How far back the window goes once it is full.
  [[nodiscard]] Tick reach() const { return capacity_ - 1; }
  [[nodiscard]] bool has_keyframe(Tick tick) const { return keyframes_.tick_before(tick) == tick; }
  /// For the ticks of a recording.
  PlayRules rules;

  /// Empty unless the owner fills it.
  [[nodiscard]] ExtraKeyframes& extra_keyframes() { return extra_; }

 private:
  std::vector<HistoryEntry> entries_;
  KeyframeTrail keyframes_;
  ExtraKeyframes extra_;
  mutable Keyframe unpacked_;
  /// Reading a keyframe rewrites `unpacked_`, or the one whole keyframe of `keyframes_`. Copies of
  /// a history share the mutex, since it cannot be copied.
  std::shared_ptr<std::mutex> reading_keyframe_ = std::make_shared<std::mutex>();
  Tick capacity_ = 1;
  Tick interval_ = 1;
  Tick oldest_ = 0;
  Tick newest_ = 0;
  bool keyframe_staged_ = false;
  bool restart_staged_ = false;
};

}  // namespace rwd
