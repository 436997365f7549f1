#pragma once

#include <span>
#include <vector>

#include "base/hash.h"
#include "base/id.h"
#include "base/rows.h"
#include "schema/state.h"

namespace rwd {

/// Calls `visit(name, rows)` for each table of the state, in the schema's order.
template <class Visit>
void for_each_table(const State& state, Visit visit) {
  for_each_member(state,
                  [&](Member member, auto field) { visit(member.name, rows_of(state.*field)); });
}

/// False for a state that has followed a recording (follow.h), and so lacks its hidden parts.
[[nodiscard]] inline bool is_whole(const State& state) { return !state.nodes.empty(); }

[[nodiscard]] inline bool are_equal(const State& a, const State& b) {
  bool equal = true;
  for_each_member(a, [&](Member, auto field) {
    equal = equal && same_rows(rows_of(a.*field), rows_of(b.*field));
  });
  return equal;
}

/// Reserves with room to spare, so that a table that keeps growing seldom allocates.
template <class T>
void make_room(std::vector<T>& rows, std::size_t count) {
  if (count > rows.capacity()) rows.reserve(2 * count);
}

template <class T>
void copy_with_room(const auto& from, std::vector<T>& to) {
  make_room(to, from.size());
  to.assign(from.begin(), from.end());
}

/// Finds the bodies of one fixture after another. Most are on the body of the last, or on the next.
class BodyFinder {
 public:
  explicit BodyFinder(const State& state) : bodies_(state.bodies) {}

  /// The state must have that body.
  std::size_t position_of(Id id) { return last_ = position_near(bodies_, id, last_); }

  const BodyRow& operator()(Id id) { return bodies_[position_of(id)]; }

 private:
  std::span<const BodyRow> bodies_;
  std::size_t last_ = 0;
};

/// How many proxies the fixture has while its body is enabled.
[[nodiscard]] inline std::uint32_t child_count(const FixtureRow& fixture) {
  return fixture.shape == ShapeKind::Chain ? fixture.vertex_count - 3 : 1;
}

}  // namespace rwd
