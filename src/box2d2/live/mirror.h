#pragma once

#include <functional>

#include "base/delta_trail.h"
#include "base/on_exit.h"
#include "box2d2/live/change_finder.h"
#include "box2d2/state/live_state.h"

namespace rwd {

/// What may have happened to a world since the last look at it.
enum class Since : std::uint8_t {
  Anything,
  Edits,      ///< Anything but a change of scenery (foreground.h).
  AStep,      ///< With no callback that could have changed scenery.
  ABareStep,  ///< With no callback that could have changed anything.
};

/// A state that follows a world. Each look finds what has changed, and updates only that.
class Mirror {
 public:
  /// `ids` must list the whole world. Fails as `capture_state` does.
  Result<> look_at_everything(const b2World& world, const ObjectIds& ids);

  /// Leaves out the scenery among the `old` rows, whose objects must be those of `ids`. False, with
  /// nothing done, if there is a sign that it has changed.
  Result<bool> look_past_scenery(const b2World& world, const ObjectIds& ids, Since since,
                                 Unmoved old = all_unmoved);

  /// The same for scenery that the game has only promised not to edit. It may have replaced
  /// fixtures of it. If the tree leaves that open, `has_old_fixtures` is asked.
  Result<bool> look_past_fixed_scenery(const b2World& world, const ObjectIds& ids, Unmoved old,
                                       const std::function<bool()>& has_old_fixtures);

  /// Whether that look would find nothing, in a world with the same objects. The state stays as it
  /// is.
  [[nodiscard]] bool has_same_foreground(const b2World& world, const ObjectIds& ids);

  /// Changes the state alone. `delta` becomes its opposite.
  void apply(StateDelta& delta);

  /// The state has been taken back, and the world will not be. The next look is at everything.
  void note_parted_from_world() { shared_ = {}; }

  /// The next look will be at another world.
  void forget_world() {
    note_parted_from_world();
    finder_.forget_all();
  }

  /// Runs `away`, and then `back`, which must undo all that it has applied.
  auto excursion(auto away, auto back) {
    const OnExit come_back([&, shared = shared_] {
      back();
      shared_ = shared;
    });
    return away();
  }

  /// How many of the state's first rows stand for the world's objects. Nothing if the joints may be
  /// others.
  [[nodiscard]] std::optional<Unmoved> shared_objects() const { return shared_.objects; }

  /// What has to be written to give the world the state, if it keeps the `old` of those objects.
  [[nodiscard]] Part part_to_write(Unmoved old);

  /// The world has just been given this state, or has been captured as it.
  void take(const b2World& world, const State& equal);

  /// The world has been given the mirror's state in another way.
  void note_equal_to(const b2World& world);

  /// Whether the state's scenery is what the last look found, and the game has finished setting it
  /// up. If not, all must be looked at.
  [[nodiscard]] bool knows_scenery() const {
    return shared_.objects == all_unmoved && shared_.scenery && !shared_.is_being_set_up;
  }

  [[nodiscard]] const Foreground& foreground();
  [[nodiscard]] Part foreground_part(Unmoved old = all_unmoved) {
    return foreground().part(state(), live_.places(), old);
  }

  /// How many first rows have kept their places, and their scenery, since the last call.
  [[nodiscard]] Unmoved take_steady_rows() { return std::exchange(steady_rows_, all_unmoved); }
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
  /// What the state has in common with the world as the last look has found that.
  struct Shared {
    std::optional<Unmoved> objects{};
    bool scenery = false;  ///< Among those objects.
    bool is_being_set_up = false;
  };

  [[nodiscard]] bool find_past_scenery(const b2World& world, const ObjectIds& ids, Since since,
                                       Unmoved old, bool is_fixed);
  [[nodiscard]] bool has_unstepped_scenery();
  void change_state(StateDelta& delta);
  Result<> take_delta(const b2World& world);
  [[nodiscard]] bool is_tree_untouched(const b2World& world) const;
  [[nodiscard]] bool are_insertions_explained(const b2World& world) const;
  [[nodiscard]] bool are_changed_leaves_explained();

  LiveState live_;
  ChangeFinder finder_;
  StateDelta delta_;
  Foreground foreground_;
  bool is_foreground_complete_ = false;
  Shared shared_;
  Unmoved steady_rows_;
  std::uint64_t version_ = 0;
  std::uint64_t scenery_version_ = 0;
  std::uint32_t insertions_ = 0;              // Into the tree, at the last look.
  std::vector<std::int32_t> changed_leaves_;  // Kept for its memory.
};

/// Whether a step between this state and the one that the delta gives can have changed scenery
/// after all: by a NaN, by ending halfway, or by its rounding.
[[nodiscard]] bool may_disturb_scenery(const State& state, const StateDelta& delta);

}  // namespace rwd
