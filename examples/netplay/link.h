#pragma once

#include <map>
#include <random>
#include <vector>

#include <rwd/record.h>

#include "arena.h"

namespace netplay {

/// What a peer sends in every frame. Each repeats all that is not acknowledged, so any may be lost.
struct Message {
  bool has_joined = false;
  std::array<rwd::Tick, 2> known{};  ///< The sender has each player's buttons up to here.
  std::array<std::vector<Buttons>, 2> latest{};  ///< Those that end there.
  rwd::Tick confirmed = 0;                       ///< The sender's last tick with no guess in it.
  std::uint64_t checksum = 0;                    ///< Of that tick.
  std::vector<std::byte> snapshot{};             ///< Of that tick, for a peer that has not joined.
};

/// One direction of a simulated network. Its times are frames.
class Link {
 public:
  explicit Link(std::uint32_t seed) : random_(seed) {}

  void send(int now, Message message) {
    if (below(100) >= loss_percent_)
      on_the_way_.emplace(now + delay_ + below(jitter_ + 1), std::move(message));
  }

  std::vector<Message> receive(int now) {
    std::vector<Message> arrived;
    while (!on_the_way_.empty() && on_the_way_.begin()->first <= now)
      arrived.push_back(std::move(on_the_way_.extract(on_the_way_.begin()).mapped()));
    return arrived;
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  std::mt19937 random_;
  int delay_ = 1 + below(5);
  int jitter_ = below(5);
  int loss_percent_ = below(30);
  std::multimap<int, Message> on_the_way_;
};

}  // namespace netplay
