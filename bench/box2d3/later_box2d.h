#pragma once

#include <cstdint>
#include <functional>

namespace rwd::bench {

enum class SceneKind : std::uint8_t { Pyramid, TileBodies, OneGround };

/// A game that rolls back with `b2World_Snapshot` and `b2World_Restore`.
struct LaterGame {
  std::function<void()> advance_8_ticks;
  std::function<void()> resimulate_8_ticks;
};

LaterGame later_game(SceneKind kind);

}  // namespace rwd::bench
