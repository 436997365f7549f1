#include "box2d2/state/fixture_places.h"

#include "box2d2/state/tables.h"

namespace rwd {
namespace {

/// The first row that has come, gone or shifted, or for which `keeps_place(old, now)` is false.
template <class T>
std::size_t first_moved(const std::vector<T>& now, const TableDelta<T>& undo, auto keeps_place) {
  std::size_t first = undo.first_splice();
  undo.for_each_replaced([&](std::size_t row, const T& old) {
    if (row < first && !keeps_place(old, now[row])) first = row;
  });
  return first;
}

/// Only the fixtures of an enabled body have proxies.
std::size_t first_moved_body(const State& now, const StateDelta& undo) {
  return first_moved(now.bodies, undo.of<BodyRow>(),
                     [](const BodyRow& a, const BodyRow& b) { return a.enabled == b.enabled; });
}

std::size_t first_moved_fixture(const State& now, const StateDelta& undo) {
  return first_moved(
      now.fixtures, undo.of<FixtureRow>(), [](const FixtureRow& a, const FixtureRow& b) {
        return a.body == b.body && a.shape == b.shape && a.vertex_count == b.vertex_count;
      });
}

}  // namespace

Unmoved FixturePlaces::note(const State& now, const StateDelta& undo) {
  for (const std::size_t first = first_moved_fixture(now, undo); places_.size() > first;)
    forget_last();
  for (const std::size_t first = first_moved_body(now, undo); placed_of_body_.size() > first;) {
    while (placed_of_body_.back() > 0) forget_last();
    placed_of_body_.pop_back();
  }
  return {placed_of_body_.size(), places_.size()};
}

void FixturePlaces::forget_last() {
  --placed_of_body_[places_.back().body];
  places_.pop_back();
}

std::span<const FixturePlace> FixturePlaces::in(const State& state) {
  make_room(places_, state.fixtures.size());
  make_room(placed_of_body_, state.bodies.size());
  placed_of_body_.resize(state.bodies.size());
  for (BodyFinder bodies(state); places_.size() < state.fixtures.size();) {
    const FixtureRow& fixture = state.fixtures[places_.size()];
    FixturePlace place = place_after(state, places_);
    place.body = static_cast<std::uint32_t>(bodies.position_of(fixture.body));
    place.index_in_body = placed_of_body_[place.body]++;
    if (state.bodies[place.body].enabled) place.proxy_count = child_count(fixture);
    places_.push_back(place);
  }
  return places_;
}

bool changes_layout(const State& now, const StateDelta& undo) {
  return std::min({first_moved_body(now, undo), first_moved_fixture(now, undo),
                   undo.of<VertexRow>().first_splice(), undo.of<ProxyRow>().first_splice()}) !=
         no_row;
}

}  // namespace rwd
