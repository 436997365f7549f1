#pragma once

#include "peer.h"

namespace netplay {

/// What a player presses, in place of a gamepad.
[[nodiscard]] Buttons scripted_buttons(std::uint32_t seed, int player, rwd::Tick tick);

/// Three machines in one process. The guest and the watcher each talk to the host.
struct Match {
  /// Runs until all three have confirmed `ticks`. The watcher connects a third of the way in.
  rwd::Result<> play(std::uint32_t seed, rwd::Tick ticks);

  Peer host{0};
  Peer guest{1};
  Peer watcher{std::nullopt};
};

}  // namespace netplay
