#pragma once

#include <memory>
#include <optional>

#include "box2d2/live/mirror.h"
#include "schema/input.h"

namespace rwd {

/// Plays a game's step with its tape in place of the game, as a replay will, to learn what the tape
/// has missed.
class SecondWorld {
 public:
  SecondWorld();
  ~SecondWorld();

  /// Both take the state that the step starts from. The first writes only what may differ.
  void follow(Mirror& mirror);
  void start_from(const State& state);

  /// The mirror's last look must have found what the step did in the game's world. Returns the
  /// step's correction, if it needs one.
  Result<std::optional<Patch>> check(const GameStep& step, Mirror& mirror);

 private:
  /// The mirror's, when this world last had its state.
  struct Versions {
    std::uint64_t state = 0;
    std::uint64_t scenery = 0;
  };

  [[nodiscard]] bool has_same_foreground(Mirror& mirror);

  std::unique_ptr<b2World> world_;
  ObjectIds ids_;
  std::optional<Versions> versions_;
  ChangeFinder finder_;
  StateDelta difference_;
};

/// Whether one of them is on a static body, or on an object that the state lacks.
[[nodiscard]] bool may_change_scenery(std::span<const Effect> effects, const State& state);

}  // namespace rwd
