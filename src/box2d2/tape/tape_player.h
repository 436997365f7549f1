#pragma once

#include <functional>
#include <span>

#include "box2d2/live/engine.h"
#include "box2d2/live/object_ids.h"
#include "box2d2/tape/solver_choice.h"
#include "run/float_mode.h"
#include "schema/input.h"

namespace rwd {

/// Stands in for a game's listener and filter during one step, and does what they did.
class TapePlayer final : b2ContactListener, b2ContactFilter {
 public:
  /// While it lives, the float mode and the choice of solver are the step's. An `observer` hears
  /// the beginnings, the solves and the ends of contacts.
  TapePlayer(b2World& world, const ObjectIds& ids, const GameStep& step,
             b2ContactListener* observer)
      : may_have_missed_an_edit(step.correction.has_value()),
        world_(world),
        ids_(ids),
        arguments_(step.arguments),
        effects_(step.effects),
        observer_(observer),
        float_mode_(step.arguments.float_mode),
        solver_(!step.no_block_solve) {}

  void step();

  /// If set, hears the number of each callback once its effects are applied.
  std::function<void(std::uint32_t call)> after_call;

  /// If so, the step may make other calls than the game's did, and effects fall on the wrong ones.
  bool may_have_missed_an_edit;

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
  StepArguments arguments_;
  std::span<const Effect> effects_;  // Those still to come.
  b2ContactListener* observer_;
  ScopedFloatMode float_mode_;
  ScopedSolverChoice solver_;
  std::uint32_t call_ = 0;
  bool misfit_ = false;
};

}  // namespace rwd
