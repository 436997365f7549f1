#pragma once

// The one place where a file's code tells the engines' states apart.

#include "box2d2/state/state_delta.h"
#include "file/step_result.h"
#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

/// The state of a tick as a keyframe holds it, from either engine. It does not own that.
class StoredState {
 public:
  StoredState(const State& state) : box2d2_(&state) {}
  StoredState(const SeenKeyframe& state) : box2d3_(&state) {}

  explicit StoredState(const Keyframe& keyframe)
      : box2d2_(keyframe.box2d3 ? nullptr : &keyframe.state),
        box2d3_(keyframe.box2d3 ? &*keyframe.box2d3 : nullptr) {}

  /// Only for a state of Box2D 2.
  [[nodiscard]] const State& of_box2d2() const { return *box2d2_; }

  [[nodiscard]] Engine engine() const {
    return box2d3_ != nullptr ? Engine::Box2d3 : Engine::Box2d2;
  }

  /// `by_age` is for Box2D 2, whose ids depend on when a recorder began.
  [[nodiscard]] std::uint64_t digest(bool by_age) const;
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Census census() const;

  /// Fails with `damaged` or `limit` unless the tools can use it.
  Result<> validate(std::uint32_t polygon_vertices) const;

  /// Drops what is noted of objects that it lacks.
  void forget_the_gone(Notes& notes) const;

  void copy_to(Keyframe& keyframe) const;

  /// Makes `stored` hold it as its changes from a whole keyframe.
  void store_changes(const Keyframe& base, Keyframe& stored, StateDelta& scratch) const;

 private:
  const State* box2d2_ = nullptr;
  const SeenKeyframe* box2d3_ = nullptr;
};

/// The opposite of `store_changes`: gives `base` the state of `stored`. Fails with `damaged` or
/// `limit`.
Result<> load_changes(const Keyframe& stored, Keyframe& base);

}  // namespace rwd
