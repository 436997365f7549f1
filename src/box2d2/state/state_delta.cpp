#include "box2d2/state/state_delta.h"

#include "base/hash.h"

namespace rwd {
namespace {

template <class T>
std::weak_ordering order_of_rows(const T& old, const T& row) {
  if constexpr (requires { row.id; }) {
    return old.id <=> row.id;
  } else if constexpr (std::is_same_v<T, VertexRow>) {
    return old.fixture <=> row.fixture;
  } else if constexpr (std::is_same_v<T, ContactRow>) {
    return order_of_contacts(old, row.node_a, row.node_b);
  } else {
    return std::weak_ordering::equivalent;
  }
}

template <Row T>
void diff_table(const T& from, const T& to, TableDelta<T>& delta) {
  if (!same_bits(from, to)) delta.replace(0, to);
}

template <class T>
void diff_table(const std::vector<T>& from, const std::vector<T>& to, TableDelta<T>& delta) {
  if (same_rows(from, to)) return;
  diff_rows(
      from, to, [](const T& old, const T& row) { return order_of_rows(old, row); },
      [](const T& old, const T& row) { return same_bits(old, row); }, delta);
}

/// Proxies have no id, but most keep their node. The difference in number is taken to lie where the
/// nodes first disagree.
void diff_table(const std::vector<ProxyRow>& from, const std::vector<ProxyRow>& to,
                TableDelta<ProxyRow>& delta) {
  const auto order = [&](const ProxyRow& old, const ProxyRow& row) -> std::weak_ordering {
    if (old.node == row.node) return std::weak_ordering::equivalent;
    return to.data() + to.size() - &row <=> from.data() + from.size() - &old;
  };
  diff_rows(
      from, to, order, [](const ProxyRow& old, const ProxyRow& row) { return same_bits(old, row); },
      delta);
}

}  // namespace

void apply_delta(StateDelta& delta, State& state) {
  for_each_table(state, delta, [](auto& table, auto& changes) { changes.apply(table); });
}

void diff_states(const State& from, const State& to, StateDelta& delta) {
  delta.clear();
  const auto diff = [&]<class T>(const T& old, const T& now) {
    if constexpr (Row<T>) {
      diff_table(old, now, delta.of<T>());
    } else {
      diff_table(old, now, delta.of<typename T::value_type>());
    }
  };
  for_each_member(to, [&](Member, auto field) { diff(from.*field, to.*field); });
}

}  // namespace rwd
