#pragma once

#include "box2d2/state/digest.h"
#include "box2d2/world/world.h"
#include "file/step_result.h"
#include "file/writer.h"

namespace rwd {

enum class RestoreMode : std::uint8_t { Exact, Teleport };

/// How the ticks of a recording are played.
struct PlayRules {
  bool digests_by_age = false;

  /// From this tick on, Box2D is left out, and the stored poses are followed (follow.h).
  Tick first_followed = INT64_MAX;
};

/// A world with a tick count. Everything that simulates goes through one of these.
class Simulation {
 public:
  /// Has no bodies until it is restored.
  Simulation() = default;
  explicit Simulation(World world) : world_(std::move(world)) {}

  [[nodiscard]] static Result<Simulation> start(const Scene& scene,
                                                BuildOrder order = BuildOrder::Listed);

  /// Makes the next tick. After `non_finite` or `engine_fault`, only `restore` is of use.
  /// If there are `events`, what happened is appended to them.
  Result<StepResult> advance(const Input& input, std::vector<Event>* events = nullptr);

  /// For a gap in a recording's ticks. The world stays as it is.
  void skip_to(Tick tick) { tick_ = tick; }

  Result<> capture(Keyframe& keyframe) const;
  void restore(const Keyframe& keyframe, RestoreMode mode = RestoreMode::Exact);

  /// For a writer that wants a keyframe.
  Result<> show(const TakeState& take) const;

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] std::uint64_t digest() const;
  Result<std::uint64_t> state_hash() { return world_.hash(); }

  /// Every body, in id order. Valid until the next change.
  [[nodiscard]] std::span<const Pose> poses() const {
    return followed_ ? followed_poses_ : world_.poses();
  }

  /// The nearest dynamic or frozen body whose origin is within 0.75 m; the lower id on a tie.
  [[nodiscard]] std::optional<Id> pick(Vec2 point) const;

  /// If it is following, the world is not at this tick, and a captured state may not be whole.
  [[nodiscard]] bool is_following() const { return followed_.has_value(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] World& world() { return world_; }

  /// What the recording that is being played knows of this tick.
  [[nodiscard]] const Notes& notes() const { return notes_; }

  PlayRules rules;

 private:
  Result<int> follow(const Input& input, std::vector<Event>* events);
  void forget_notes_of_the_gone();

  World world_;
  std::optional<State> followed_;
  std::vector<Pose> followed_poses_;
  Tick tick_ = 0;
  Notes notes_;
};

}  // namespace rwd
