#pragma once

#include "record/tape/callback_diff.h"

namespace rwd {

/// Stands between Box2D and a game's listener and filter during a step, and notes what they do.
class TapeRecorder final : b2ContactListener, b2ContactFilter {
 public:
  TapeRecorder(b2World& world, const ObjectIds& ids, bool watch_everything)
      : world_(world), ids_(ids), diff_(world, ids), watch_everything_(watch_everything) {}

  /// `ids` must be up to date. `effects` is replaced.
  void step(const StepArguments& arguments, std::vector<Effect>& effects);

  /// Whether the last step has called a listener or a filter of the game's own.
  [[nodiscard]] bool has_called_the_game() const { return has_called_the_game_; }

 private:
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

  void tape_listener(b2Contact& contact, bool far_reaching, auto call);
  void hand_back();

  b2World& world_;
  const ObjectIds& ids_;
  CallbackDiff diff_;
  bool watch_everything_;
  b2ContactListener* listener_ = nullptr;  // The game's.
  b2ContactFilter* filter_ = nullptr;
  bool has_own_listener_ = false;
  bool has_called_the_game_ = false;
  std::vector<Effect>* effects_ = nullptr;
  std::uint32_t call_ = 0;
  std::size_t scans_left_ = 0;
};

/// A plain `world.Step`.
void step_untaped(b2World& world, const StepArguments& arguments);

}  // namespace rwd
