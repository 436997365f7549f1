#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <box2d/box2d.h>
#include <rwd/rwd.h>

#include "level.h"

namespace platformer {

struct Rules {
  bool uneven = false;  ///< The time step changes from tick to tick.
  bool desync = false;  ///< The planted bug: `save` leaves out the gun's heat.
};

/// A game that plays itself: the player runs to and fro and shoots at the lamp.
class Game final : public rwd::Game, private b2ContactListener, private b2ContactFilter {
 public:
  explicit Game(Rules rules);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  void update(rwd::Tick tick) override;
  void save(std::vector<std::byte>& blob) override;
  void load(std::span<const std::byte> blob, const rwd::Changes& changes) override;

  b2World& world() { return world_; }

  /// Steps through `recorder` from now on, or directly if it is null.
  void step_with(rwd::Recorder* recorder) { recorder_ = recorder; }

  /// Is told of each sound that an update makes, by the bullet that makes it.
  std::function<void(std::uint64_t bullet)> on_sound = [](std::uint64_t) {};

  /// What has happened so far, and a checksum of the bodies, as `key=value` pairs.
  [[nodiscard]] std::string summary() const;

 private:
  /// All that the game remembers outside the world. It has no pointer and no padding.
  struct Memory {
    std::uint32_t random = 2026;
    std::uint32_t shots = 0;
    std::uint32_t hits = 0;
    std::uint32_t refused_pairs = 0;
    std::uint32_t bounces = 0;
    std::uint32_t steps_through_ledge = 0;
    std::uint32_t steps_on_ledge = 0;
    std::uint32_t broken_ropes = 0;
    float heat = 0;  // Last, for the planted bug to cut off.
  };

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  void BeginContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;

  float random_between(float low, float high);
  void run(rwd::Tick tick);
  void shoot();
  void step(float time_step);
  void remove_spent_bullets();
  void break_strained_rope(float time_step);

  Rules rules_;
  Memory memory_;
  b2World world_{{0, -10}};
  std::map<std::uintptr_t, b2Body*> bodies_;
  b2Joint* rope_ = nullptr;
  std::set<Entity> spent_;  // Empty between ticks, so it needs no saving.
  rwd::Recorder* recorder_ = nullptr;
};

}  // namespace platformer
