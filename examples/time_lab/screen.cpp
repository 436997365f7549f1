#include "screen.h"

#include <array>
#include <iostream>

namespace time_lab {

void Screen::print(std::string_view label, const rwd::View& view) const {
  std::cout << label << " tick=" << view.tick() << " balls=" << view.get(slots_.balls)
            << " glow=" << view.get(slots_.glow) << " score=" << view.get(slots_.score)
            << " cheers=" << view.get(slots_.cheers) << " shown=" << pool.count(Pool::State::Shown)
            << " quarantined=" << pool.count(Pool::State::Quarantined) << '\n';
}

rwd::Result<> Screen::show(rwd::Showing why, const rwd::View& view) {
  constexpr std::array labels{"preview", "confirm", "cancel", "correct"};
  place_sprites(view);
  print(labels.at(static_cast<std::size_t>(why)), view);
  return {};
}

void Screen::joined(const rwd::Commit& /*commit*/, const rwd::View& view) { place_sprites(view); }

void Screen::heard(const rwd::Event& event) {
  if (event.kind == rwd::EventKind::Spawn)
    std::cout << "  ball " << event.body << " appears at tick " << event.tick << '\n';
}

rwd::Result<> Screen::load(Region region) {
  std::cout << "  region " << region << " loads\n";
  return {};
}

void Screen::unload(Region region) { std::cout << "  region " << region << " unloads\n"; }

void Screen::place_sprites(const rwd::View& view) {
  for (const rwd::Pose& body : view.bodies())
    if (Sprite* sprite = pool.sprite(pool.handle_of(body.id)))
      *sprite = {body.position, body.angle};
}

}  // namespace time_lab
