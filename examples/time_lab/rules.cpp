#include "rules.h"

#include <cmath>

namespace time_lab {
namespace {

float crane_x(rwd::Tick tick) { return -15 + static_cast<float>(tick % 120) / 4; }

void run_crane(const Slots& slots, const rwd::View& view, rwd::Batch& batch) {
  if (view.tick() % 80 == 79) batch.command({.kind = rwd::CommandKind::ClearSpawned});
  if (view.tick() % 20 != 0) {
    batch.set(slots.glow, view.get(slots.glow) * 0.9F);
    return;
  }
  batch.command({.kind = rwd::CommandKind::SpawnBall,
                 .vector = {crane_x(view.tick()), 4},
                 .scalar = 0.3F,
                 .velocity = {0, -8}});
  batch.set(slots.balls, view.get(slots.balls) + 1);
  batch.set(slots.glow, 1);
}

void count_cheers(const Slots& slots, const rwd::View& view, rwd::Batch& batch) {
  std::uint64_t cheers = view.get(slots.cheers);
  for (const rwd::Message& message : view.messages()) cheers += message.data;
  batch.set(slots.cheers, cheers);
}

}  // namespace

Slots::Slots(rwd::ContextLayout& layout)
    : balls(layout.stored<std::uint64_t>("balls")),
      glow(layout.reset<float>("glow")),
      score(layout.derived<std::uint64_t>(
          "score", {"balls", "impacts"},
          [dropped = balls, impacts = layout.impacts](const rwd::View& view) {
            return 100 * view.get(dropped) + view.get(impacts);
          })),
      cheers(layout.not_temporal<std::uint64_t>("cheers")) {}

std::vector<rwd::System> systems(const Slots& slots) {
  const auto system_of = [&](auto rule) -> rwd::System {
    return [slots, rule](const rwd::View& view, rwd::Batch& batch) {
      rule(slots, view, batch);
      return rwd::Result<>();
    };
  };
  return {system_of(run_crane), system_of(count_cheers)};
}

std::vector<int> strips_in_sight(const rwd::View& view) {
  const auto strip_at = [](float x) { return static_cast<int>(std::floor(x / 10)); };
  const float x = crane_x(view.tick());
  return {strip_at(x - 2), strip_at(x + 2)};
}

}  // namespace time_lab
