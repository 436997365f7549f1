#include "box2d2/state/fixture_pairs.h"

#include <map>
#include <utility>

#include "box2d2/state/tables.h"

namespace rwd {
namespace {

template <class T>
std::span<const T> take_front(std::span<const T>& rows, std::size_t count) {
  return std::exchange(rows, rows.subspan(count)).first(count);
}

}  // namespace

std::vector<FixturePair> pair_fixtures(const State& a, const State& b, Id first_new) {
  std::map<std::pair<Id, Id>, FixturePair> by_body_and_age;
  for (std::size_t side = 0; const State* state : {&a, &b}) {
    std::map<Id, Id> new_ones;  // By body.
    std::span vertices = state->vertices;
    std::span proxies = state->proxies;
    for (const FixtureRow& row : state->fixtures) {
      const Id age = row.id < first_new ? row.id : first_new + new_ones[row.body]++;
      const bool has_proxies = find_id(state->bodies, row.body)->enabled;
      FixturePair& pair = by_body_and_age[{row.body, age}];
      pair.body = row.body;
      pair.sides.at(side) = {&row, take_front(vertices, row.vertex_count),
                             take_front(proxies, has_proxies ? child_count(row) : 0)};
    }
    ++side;
  }
  std::vector<FixturePair> pairs;
  for (auto& [key, pair] : by_body_and_age) {
    if (!pairs.empty() && pairs.back().body == pair.body) pair.index = pairs.back().index + 1;
    pairs.push_back(pair);
  }
  return pairs;
}

}  // namespace rwd
