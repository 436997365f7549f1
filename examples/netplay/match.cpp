#include "match.h"

#include <algorithm>

namespace netplay {
namespace {

struct Route {
  Peer& from;
  Peer& to;
  Link link;
  int opens_at = 0;
  Message newest{};  // Of those that have arrived.
};

}  // namespace

Buttons scripted_buttons(std::uint32_t seed, int player, rwd::Tick tick) {
  std::seed_seq seeds{seed, static_cast<std::uint32_t>(2 * (tick / (7 + player)) + player)};
  std::minstd_rand random(seeds);
  return {static_cast<std::int8_t>(static_cast<int>(random() % 3) - 1), random() % 4 == 0,
          random() % 2 == 0};
}

rwd::Result<> Match::play(std::uint32_t seed, rwd::Tick ticks) {
  const int late = static_cast<int>(ticks / 3);
  // Each route is next to its opposite.
  std::array routes{Route{host, guest, Link(4 * seed)}, Route{guest, host, Link(4 * seed + 1)},
                    Route{host, watcher, Link(4 * seed + 2), late},
                    Route{watcher, host, Link(4 * seed + 3), late}};
  routes[0].newest.has_joined = routes[1].newest.has_joined = true;

  for (int now = 0; std::min({host.confirmed(), guest.confirmed(), watcher.confirmed()}) < ticks;
       ++now) {
    for (Route& route : routes) {
      for (Message& message : route.link.receive(now)) {
        if (rwd::Result<> taken = route.to.receive(message); !taken) return taken;
        if (message.known >= route.newest.known) route.newest = std::move(message);
      }
    }
    for (int player = 0; Peer * peer : {&host, &guest, &watcher}) {
      const std::optional buttons = scripted_buttons(seed, player++, peer->tick());
      if (rwd::Result<> ran = peer->run_frame(peer->tick() < ticks ? buttons : std::nullopt); !ran)
        return ran;
    }
    for (std::size_t i = 0; i < routes.size(); ++i) {
      if (now < routes.at(i).opens_at) continue;
      rwd::Result<Message> message = routes.at(i).from.message_for(routes.at(i ^ 1U).newest);
      if (!message) return message.error();
      routes.at(i).link.send(now, *std::move(message));
    }
  }
  return {};
}

}  // namespace netplay
