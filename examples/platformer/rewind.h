#pragma once

#include <string>

#include "game.h"

namespace platformer {

struct RewindOptions {
  rwd::Tick from = 0;  ///< The tick that the game is at.
  rwd::Tick to = 0;
  std::string flight_path;  ///< For the flight recorder, if there is to be one.
  rwd::Tick crash_tick = -1;
};

/// Plays with a rewind button, which the player tries every five seconds. Prints what happens.
rwd::Result<> play_with_rewinds(Game& game, const RewindOptions& options);

}  // namespace platformer
