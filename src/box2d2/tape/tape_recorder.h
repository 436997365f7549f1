#pragma once

#include "box2d2/tape/callback_diff.h"
#include "rwd/recorder.h"

namespace rwd {

/// Stands between Box2D and a game's listener and filter during a step, and notes what they do.
class TapeRecorder final : b2ContactListener, b2ContactFilter {
 public:
  TapeRecorder(b2World& world, const ObjectIds& ids, Tape tape)
      : world_(world), ids_(ids), diff_(world, ids), tape_(tape) {}

  /// How far the game's own callbacks have reached into a step. Each includes those before it.
  enum class Reach : std::uint8_t {
    NotCalled,
    Values,
    Objects,  ///< Its filter ran while the world was not locked, and may have created something.
    Beyond,   ///< One has added or removed what no effect can, and the tape ends there.
  };

  /// `ids` must be up to date. `effects` is replaced.
  Reach step(const StepArguments& arguments, std::vector<Effect>& effects);

  /// Whether a step could call the game at all.
  [[nodiscard]] bool may_call_the_game() const;

 private:
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

  void tape_listener(b2Contact& contact, bool far_reaching, auto call);
  void tape_call(auto call);
  void hand_back();

  b2World& world_;
  const ObjectIds& ids_;
  CallbackDiff diff_;
  Tape tape_;
  b2ContactListener* listener_ = nullptr;  // The game's, or else Box2D's own.
  b2ContactFilter* filter_ = nullptr;
  bool has_own_listener_ = false;
  bool has_own_filter_ = false;
  Reach reach_ = Reach::NotCalled;
  std::vector<Effect>* effects_ = nullptr;
  std::uint32_t call_ = 0;
  std::size_t scans_left_ = 0;
  std::size_t full_scans_left_ = 0;
  bool is_sparing_ = false;
};

/// A plain `world.Step`.
void step_untaped(b2World& world, const StepArguments& arguments);

}  // namespace rwd
