// A rewind mechanic and a flight recorder, both on one ring.

#include "rewind.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>

namespace platformer {
namespace {

constexpr rwd::Tick second = 60;

/// Each stop is a frame that a real game would draw.
rwd::Result<> scrub_to(rwd::Rollback& ring, rwd::Tick target) {
  target = std::clamp(target, ring.oldest_tick(), ring.newest_tick());
  while (ring.tick() != target) {
    const rwd::Tick next = ring.tick() + std::clamp<rwd::Tick>(target - ring.tick(), -4, 4);
    if (auto moved = ring.rewind_to(next); !moved) return moved;
  }
  return {};
}

/// The player looks three seconds back. Then they either cancel, or go on from one second ago.
rwd::Result<> use_rewind(rwd::Rollback& ring, bool cancels) {
  const rwd::Tick present = ring.tick();
  if (auto moved = scrub_to(ring, present - 3 * second); !moved) return moved;
  const rwd::Tick furthest_back = ring.tick();
  if (auto moved = scrub_to(ring, cancels ? present : present - second); !moved) return moved;
  ring.hear_anew();
  std::cout << "PLATFORMER_REWIND from=" << present << " back_to=" << furthest_back
            << " goes_on_from=" << ring.tick() << '\n';
  return {};
}

}  // namespace

rwd::Result<> play_with_rewinds(Game& game, const RewindOptions& options) {
  rwd::Rollback ring(game.world(), game, {.window_ticks = 3 * second, .first_tick = options.from});
  std::optional<rwd::Recorder> recorder;
  if (const std::string& path = options.flight_path; !path.empty()) {
    if (rwd::recover(path + ".partial", path + ".crash.rwd"))
      std::cout << "PLATFORMER_CRASH file=" << path << ".crash.rwd\n";
    recorder.emplace(ring, path,
                     rwd::RecorderOptions{.name = "platformer",
                                          .flush_interval = 1,
                                          .name_body = name_of,
                                          .keep_ticks = 5 * second});
  }
  int sounds = 0;
  game.on_sound = [&](std::uint64_t key) { sounds += ring.first_time(key) ? 1 : 0; };
  game.step_with(recorder ? &*recorder : nullptr);

  rwd::Result<> played;
  for (rwd::Tick uses = 0; played && ring.tick() < options.to;) {
    if (ring.tick() == options.crash_tick) std::abort();
    played = ring.tick() == options.from + (uses + 1) * 5 * second
                 ? use_rewind(ring, uses++ % 2 == 1)
                 : ring.advance();
  }
  game.step_with(nullptr);
  game.on_sound = [](std::uint64_t) {};
  std::cout << "PLATFORMER_SOUNDS played=" << sounds << '\n';
  return played && recorder ? recorder->close() : played;
}

}  // namespace platformer
