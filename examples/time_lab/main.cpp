// A tour of rwd::Timeline: play, look back, go back, and play on differently.

#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <rwd/rwd.h>

#include "screen.h"

namespace time_lab {
namespace {

/// No call of this tour should fail. A game would show the error and carry on.
template <class T>
T must(rwd::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// Returns the digest of the world at `tick`.
std::uint64_t play_to(rwd::Tick tick, rwd::Timeline& timeline, Screen& screen) {
  while (timeline.status().tick < tick) {
    must(timeline.advance());
    must(screen.regions.flush(timeline));
  }
  screen.print("present", must(timeline.present()));
  return timeline.status().digest;
}

void go_back(rwd::Tick depth, rwd::Timeline& timeline) {
  must(timeline.begin());
  must(timeline.preview(depth));
  must(timeline.confirm());
}

bool tour(rwd::Timeline& timeline, Screen& screen) {
  std::cout << "Play 100 ticks.\n";
  must(timeline.start());
  must(timeline.post({.epoch = timeline.status().epoch, .data = 3}));
  const std::uint64_t first = play_to(100, timeline, screen);

  std::cout << "\nLook back, and cancel.\n";
  must(timeline.begin());
  must(timeline.preview(10));
  must(timeline.preview(50));
  must(timeline.cancel());
  const bool untouched = timeline.status().digest == first;

  std::cout << "\nGo back 50 ticks, and play them again.\n";
  go_back(50, timeline);
  const bool repeated = play_to(100, timeline, screen) == first;

  std::cout << "\nGo back again, and fling the last domino.\n";
  go_back(50, timeline);
  const rwd::Command fling{.kind = rwd::CommandKind::Fling,
                           .target = must(timeline.find_body("domino24")),
                           .vector = {-2, 3}};
  must(timeline.post({.epoch = timeline.status().epoch, .command = fling}));
  const bool branched = play_to(100, timeline, screen) != first;

  std::cout << "\nStop.\n";
  must(timeline.stop());
  must(screen.regions.flush(timeline));

  const bool passed = untouched && repeated && branched;
  std::cout << std::boolalpha << (passed ? "TIME_LAB_PASS" : "TIME_LAB_FAIL")
            << " untouched=" << untouched << " repeated=" << repeated << " branched=" << branched
            << '\n';
  return passed;
}

bool open_and_tour() {
  rwd::TimelineOptions options{.capacity = 61};
  const Slots slots(options.layout);
  Screen screen(slots);
  options.systems = systems(slots);
  options.binding = &screen.regions;
  rwd::Timeline timeline = must(rwd::Timeline::open("domino_row", std::move(options)));
  return tour(timeline, screen);
}

}  // namespace
}  // namespace time_lab

int main() {
  try {
    return time_lab::open_and_tour() ? 0 : 1;
  } catch (const std::runtime_error& error) {
    std::cerr << "time_lab: " << error.what() << '\n';
    return 1;
  }
}
