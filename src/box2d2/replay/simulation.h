#pragma once

#include "box2d2/world/world.h"
#include "box2d2/state/digest.h"

namespace rwd {

enum class RestoreMode : std::uint8_t { Exact, Teleport };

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

  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] std::uint64_t digest() const;
  Result<std::uint64_t> state_hash() { return world_.hash(); }
  [[nodiscard]] const World& world() const { return world_; }

  /// What the recording that is being played knows of this tick.
  [[nodiscard]] const Notes& notes() const { return notes_; }

 private:
  World world_;
  Tick tick_ = 0;
  Notes notes_;
};

}  // namespace rwd
