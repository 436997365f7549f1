#include "rwd/model/compare.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "rwd/core/hash.h"
#include "rwd/model/digest.h"
#include "rwd/model/leaves.h"
#include "rwd/model/tables.h"

namespace rwd {
namespace {

/// Maps a float's bits to integers in the floats' own order.
std::int64_t rank(std::uint64_t bits) {
  const auto magnitude = static_cast<std::int64_t>(bits & 0x7fffffffU);
  return bits >> 31U != 0 ? -1 - magnitude : magnitude;
}

/// A difference, and the outermost member and element that hold it.
struct Found {
  Difference difference;
  std::string_view member{};
  std::optional<std::size_t> index{};
};

void prefix(std::string& path, std::string_view head) {
  path.insert(0, fmt::format("{}{}", head, path.empty() || path[0] == '[' ? "" : "."));
}

template <class T>
std::optional<Found> search(const T& a, const T& b);

std::optional<Found> search(const std::string& /*a*/, const std::string& /*b*/) { return {}; }

template <class T>
std::optional<Found> search(const std::optional<T>& a, const std::optional<T>& b) {
  if (a && b) return search(*a, *b);
  if (a || b) return Found{{"", {"a", a.has_value()}, {"b", b.has_value()}}};
  return {};
}

template <class T>
std::optional<Found> search(const std::vector<T>& a, const std::vector<T>& b) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (std::optional<Found> found = search(a[i], b[i])) {
      prefix(found->difference.field, fmt::format("[{}]", i));
      found->index = i;
      return found;
    }
  }
  if (a.size() == b.size()) return {};
  return Found{{"count", {"a", a.size()}, {"b", b.size()}}};
}

template <class T>
std::optional<Found> search(const T& a, const T& b) {
  std::optional<Found> found;
  if constexpr (Row<T> || std::is_scalar_v<T>) {
    if (!same_bits(a, b)) {
      found = Found{leaf_differences(leaves_of<T>(), &a, &b).at(0)};
    }
  } else {
    for_each_member(a, [&](Member member, auto field) {
      if (found) return;
      found = search(a.*field, b.*field);
      if (!found) return;
      if (member.name != "def") prefix(found->difference.field, member.name);
      found->member = member.name;
    });
  }
  return found;
}

/// Names the body or joint of a difference in `bodies` or `joints`, and drops that from the path.
template <class IdAt>
void attribute(Found& found, std::string_view table, std::optional<Id>& owner, IdAt id_at) {
  if (found.member != table || !found.index) return;
  owner = id_at(*found.index);
  found.difference.field.erase(0, found.difference.field.find('.') + 1);
}

std::optional<Id> owner_of_row(const State& state, std::string_view table, std::size_t row) {
  if (table == "parked") return state.parked[row].id;
  if (table == "fixtures") return state.fixtures[row].body;
  if (table == "vertices") return find_id(state.fixtures, state.vertices[row].fixture)->body;
  if (table == "proxies") return body_of_node(state, state.proxies[row].node);
  if (table == "contacts") return body_of_node(state, state.contacts[row].node_b);
  return {};
}

}  // namespace

Facts Difference::facts() const {
  Facts result;
  if (body) result.emplace_back("body", *body);
  if (joint) result.emplace_back("joint", *joint);
  result.insert(result.end(), {{"field", field}, a, b});
  if (ulps) result.emplace_back("ulps", *ulps);
  return result;
}

std::string Difference::text() const {
  return fmt::format("{}{}{}: {} against {}{}", body ? fmt::format("body {} ", *body) : "",
                     joint ? fmt::format("joint {} ", *joint) : "", field, a.value, b.value,
                     ulps ? fmt::format(" ({} ULP)", *ulps) : "");
}

std::vector<Difference> leaf_differences(std::span<const Leaf> leaves, const void* a,
                                         const void* b) {
  std::vector<Difference> differences;
  for (const Leaf& leaf : leaves) {
    if (leaf.bits(a) == leaf.bits(b)) continue;
    differences.push_back({leaf.path, leaf.fact("a", a), leaf.fact("b", b)});
    if (leaf.field.type == FieldType::Float) {
      differences.back().ulps = std::abs(rank(leaf.bits(a)) - rank(leaf.bits(b)));
    }
  }
  return differences;
}

std::vector<Difference> pose_differences(std::span<const Pose> a, std::span<const Pose> b) {
  std::vector<Difference> all;
  for (const Pose& pose : a) {
    const Pose* other = find_id(b, pose.id);
    if (other == nullptr) {
      all.push_back({"exists", {"a", true}, {"b", false}, {}, pose.id});
    } else if (!same_bits(pose, *other)) {
      for (Difference& difference : leaf_differences(leaves_of<Pose>(), &pose, other)) {
        difference.body = pose.id;
        all.push_back(std::move(difference));
      }
    }
  }
  for (const Pose& pose : b) {
    if (find_id(a, pose.id) == nullptr)
      all.push_back({"exists", {"a", false}, {"b", true}, {}, pose.id});
  }
  std::ranges::stable_sort(all, {}, &Difference::body);
  return all;
}

std::optional<Id> body_of_node(const State& state, std::int32_t node) {
  auto proxy = state.proxies.begin();
  for (const FixtureRow& fixture : state.fixtures) {
    if (!find_id(state.bodies, fixture.body)->enabled) continue;
    for (std::size_t child = 0; child < child_count(fixture); ++child) {
      if ((proxy++)->node == node) return fixture.body;
    }
  }
  return {};
}

std::size_t count_bodies(std::span<const Difference> differences) {
  std::size_t count = 0;
  std::optional<Id> last;
  for (const Difference& difference : differences) {
    if (std::exchange(last, difference.body) != difference.body) ++count;
  }
  return count;
}

std::optional<Difference> first_difference(const State& a, const State& b) {
  std::optional<Found> found = search(a, b);
  if (!found) return {};
  if (auto visible = pose_differences(poses_of(a), poses_of(b)); !visible.empty())
    return visible[0];
  Difference& difference = found->difference;
  if (found->index) difference.body = owner_of_row(a, found->member, *found->index);
  attribute(*found, "bodies", difference.body, [&](std::size_t i) { return a.bodies[i].id; });
  attribute(*found, "joints", difference.joint, [&](std::size_t i) { return a.joints[i].id; });
  return difference;
}

std::optional<Difference> first_difference(const Scene& a, const Scene& b) {
  std::optional<Found> found = search(a, b);
  if (!found) return {};
  const auto position = [](std::size_t i) { return static_cast<Id>(i); };
  attribute(*found, "bodies", found->difference.body, position);
  attribute(*found, "joints", found->difference.joint, position);
  return found->difference;
}

std::optional<Difference> first_difference(const Input& a, const Input& b) {
  const std::optional<Found> found = search(a, b);
  return found ? std::optional(found->difference) : std::nullopt;
}

}  // namespace rwd
