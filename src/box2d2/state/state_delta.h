#pragma once

#include "base/delta.h"
#include "schema/state.h"

namespace rwd {

using StateDelta = Delta<Settings, WorldRow, BodyRow, ParkedRow, FixtureRow, VertexRow, JointRow,
                         ContactRow, ProxyRow, NodeRow, MoveRow>;

void apply_delta(StateDelta& delta, State& state);

/// Replaces `delta`. It is small if the states differ in a few rows, wherever those are.
void diff_states(const State& from, const State& to, StateDelta& delta);

/// Calls `visit(table, changes)` with each member of the state and its part of the delta.
void for_each_table(auto& state, auto& delta, auto visit) {
  for_each_member(state, [&](Member, auto field) {
    using Table = std::remove_cvref_t<decltype(state.*field)>;
    if constexpr (Row<Table>) {
      visit(state.*field, delta.template of<Table>());
    } else {
      visit(state.*field, delta.template of<typename Table::value_type>());
    }
  });
}

/// Contacts keep their order, and new ones come last. So an old one that is not next is gone.
[[nodiscard]] inline std::weak_ordering order_of_contacts(const ContactRow& old,
                                                          std::int32_t node_a,
                                                          std::int32_t node_b) {
  return old.node_a == node_a && old.node_b == node_b ? std::weak_ordering::equivalent
                                                      : std::weak_ordering::less;
}

}  // namespace rwd
