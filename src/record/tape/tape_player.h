#pragma once

#include <functional>
#include <span>

#include "schema/input.h"
#include "snapshot/box2d/engine.h"
#include "snapshot/box2d/object_ids.h"

namespace rwd {

/// Stands in for a game's listener and filter during one step, and does what they did.
class TapePlayer final : b2ContactListener, b2ContactFilter {
 public:
  /// An `observer` hears the beginnings, the solves and the ends of contacts.
  TapePlayer(b2World& world, const ObjectIds& ids, std::span<const Effect> effects,
             b2ContactListener* observer)
      : world_(world), ids_(ids), effects_(effects), observer_(observer) {}

  void step(const StepArguments& arguments);

  /// If set, hears the number of each callback once its effects are applied.
  std::function<void(std::uint32_t call)> after_call;

  /// Whether every effect found its callback and its object.
  [[nodiscard]] bool fitted() const { return effects_.empty() && !misfit_; }

 private:
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

  /// Applies the effects of the next callback. Returns whether the game's filter gave the opposite
  /// of Box2D's own answer.
  bool play_call();
  bool apply(const Effect& effect);

  b2World& world_;
  const ObjectIds& ids_;
  std::span<const Effect> effects_;  // Those still to come.
  b2ContactListener* observer_;
  std::uint32_t call_ = 0;
  bool misfit_ = false;
};

}  // namespace rwd
