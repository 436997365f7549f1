#pragma once

#include "base/delta_trail.h"
#include "base/on_exit.h"
#include "box2d2/live/change_finder.h"
#include "box2d2/state/live_state.h"

namespace rwd {

/// What may have happened to a world since the last look at it.
enum class Since : std::uint8_t {
  Anything,
  FixedScenery,  ///< Anything but an edit of scenery (foreground.h) in place.
  AStep,         ///< With no callback that could have changed scenery.
  ABareStep,     ///< With no callback that could have changed anything.
};

/// A state that follows a world. Each look finds what has changed, and updates only that.
class Mirror {
 public:
  /// `ids` must list the whole world. Fails as `capture_state` does.
  Result<> look_at_everything(const b2World& world, const ObjectIds& ids);

  /// For a world in which no body, no joint and no fixture of the foreground has come or gone.
  /// False, with nothing done, if there is a sign that the scenery has changed.
  Result<bool> look_at_foreground(const b2World& world, const ObjectIds& ids, Since since);

  /// Whether that look, with fixed scenery, would find nothing. The state stays as it is.
  [[nodiscard]] bool has_same_foreground(const b2World& world, const ObjectIds& ids);

  /// Changes the state alone. `delta` becomes its opposite.
  void apply(StateDelta& delta);

  /// The state has been taken back, and the world will not be. The next look is at everything.
  void note_parted_from_world() { knows_scenery_ = false; }

  /// Runs `away`, and then `back`, which must undo all that it has applied.
  auto excursion(auto away, auto back) {
    const OnExit come_back([&, knew_scenery = knows_scenery_] {
      back();
      knows_scenery_ = knew_scenery;
    });
    return away();
  }

  /// These write the state into a world that has its objects. The first is for fixed scenery, and
  /// returns false, with nothing done, if the scenery may differ.
  [[nodiscard]] bool write_foreground(b2World& world, const ObjectIds& ids);
  void write_everything(b2World& world, const ObjectIds& ids);

  /// The world has just been given this state, or has been captured as it.
  void take(const b2World& world, const State& equal);

  /// The world has been given the mirror's state in another way.
  void note_equal_to(const b2World& world);

  /// Whether the state's scenery is what the last look found, and the game has finished setting it
  /// up. If not, all must be looked at.
  [[nodiscard]] bool knows_scenery() const { return knows_scenery_; }

  [[nodiscard]] const Foreground& foreground();
  [[nodiscard]] const State& state() const { return live_.get(); }
  [[nodiscard]] LiveState& live() { return live_; }

  /// What would take back the last look.
  [[nodiscard]] const StateDelta& undo() const { return delta_; }
  [[nodiscard]] State state_before_look() const;

  /// The first changes with the state. The second only if that has changed in more than the values
  /// of the foreground.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] std::uint64_t scenery_version() const { return scenery_version_; }

  /// If set, it gets the `undo` of each look that finds anything.
  DeltaTrail<StateDelta>* trail = nullptr;

 private:
  [[nodiscard]] bool find_in_foreground(const b2World& world, const ObjectIds& ids, Since since);
  [[nodiscard]] bool has_unstepped_scenery();
  void change_state(StateDelta& delta);
  [[nodiscard]] bool shows_changed_scenery(const b2World& world, Since since) const;
  Result<> take_delta(const b2World& world);
  [[nodiscard]] bool is_tree_untouched(const b2World& world) const;
  [[nodiscard]] bool are_insertions_explained(const b2World& world) const;

  LiveState live_;
  ChangeFinder finder_;
  StateDelta delta_;
  Foreground foreground_;
  bool is_foreground_complete_ = false;
  bool knows_scenery_ = false;
  std::uint64_t version_ = 0;
  std::uint64_t scenery_version_ = 0;
  std::uint32_t insertions_ = 0;  // Into the tree, at the last look.
};

/// Whether a step between this state and the one that the delta gives can have changed scenery
/// after all: by a NaN, by ending halfway, or by its rounding.
[[nodiscard]] bool may_disturb_scenery(const State& state, const StateDelta& delta);

}  // namespace rwd
