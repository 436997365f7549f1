#include "box2d2/identity/fixtures_by_body.h"

#include <numeric>

#include "box2d2/state/tables.h"

namespace rwd {

void FixturesByBody::complete(const Identities& known) {
  const std::size_t first_body = starts_.size() - 1;
  if (first_body == known.bodies.size()) return;
  const auto for_each_unlisted_newest_first = [&, count = known.fixtures.size() -
                                                          fixtures_.size()](auto visit) {
    std::size_t body = first_body;
    std::size_t left = count;
    for (auto fixture = known.fixtures.rbegin(); left > 0; ++fixture) {
      body = position_near(known.bodies, fixture->body, body);
      if (body < first_body) continue;
      visit(*fixture, body);
      --left;
    }
  };
  // A counting sort. Until the last line, `starts_[body + 1]` is where the body's next one goes.
  make_room(starts_, known.bodies.size() + 2);
  starts_.resize(known.bodies.size() + 2);
  starts_[first_body + 1] = starts_[first_body];
  for_each_unlisted_newest_first(
      [&](const auto& /*fixture*/, std::size_t body) { ++starts_[body + 2]; });
  std::partial_sum(starts_.begin() + first_body + 1, starts_.end(),
                   starts_.begin() + first_body + 1);
  make_room(fixtures_, known.fixtures.size());
  fixtures_.resize(known.fixtures.size());
  for_each_unlisted_newest_first(
      [&](const auto& fixture, std::size_t body) { fixtures_[starts_[body + 1]++] = fixture; });
  starts_.pop_back();
}

Id FixturesByBody::keep_bodies(std::size_t count) {
  starts_.resize(count + 1);
  Id lowest = UINT32_MAX;
  for (; fixtures_.size() > starts_.back(); fixtures_.pop_back())
    lowest = std::min(lowest, fixtures_.back().id);
  return lowest;
}

}  // namespace rwd
