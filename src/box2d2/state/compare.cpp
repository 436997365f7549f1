#include "box2d2/state/compare.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/edits.h"
#include "base/leaves.h"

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

constexpr std::array<std::string_view, 3> unsimulated{"notes", "attachment", "follows_restore"};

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
      if (found || std::ranges::count(unsimulated, member.name) != 0) return;
      found = search(a.*field, b.*field);
      if (!found) return;
      if (member.name != "def") prefix(found->difference.field, member.name);
      found->member = member.name;
    });
  }
  return found;
}

/// Names the body or joint of a difference in a scene, and drops that from the path.
void attribute(Found& found, std::string_view table, std::optional<Id>& owner) {
  if (found.member != table || !found.index) return;
  owner = static_cast<Id>(*found.index);
  found.difference.field.erase(0, found.difference.field.find('.') + 1);
}

}  // namespace

Facts Difference::facts() const {
  Facts result = FieldName{field, body, joint}.facts();
  result.insert(result.end(), {a, b});
  if (ulps) result.emplace_back("ulps", *ulps);
  if (!name.empty()) result.emplace_back("name", name);
  if (user_data) result.emplace_back("user_data", *user_data);
  return result;
}

std::string Difference::text() const {
  const std::string named_field =
      name.empty() || joint ? field : fmt::format("{} {}", quote(name), field);
  return fmt::format("{}: {} against {}{}", FieldName{named_field, body, joint}.text(), a.value,
                     b.value, ulps ? fmt::format(" ({} ULP)", *ulps) : "");
}

void Difference::rename(FieldName place) {
  field = std::move(place.field);
  body = place.body;
  joint = place.joint;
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

std::vector<std::pair<Id, Id>> pair_by_age(std::span<const BodyRow> a, std::span<const BodyRow> b) {
  const std::size_t count = std::min(a.size(), b.size());
  const std::span young_a = a.last(count);
  const std::span young_b = b.last(count);
  const auto distance = [](const BodyRow& x, const BodyRow& y) {
    return std::fmin(1.0, std::hypot(x.position.x - y.position.x, x.position.y - y.position.y));
  };
  std::size_t gap = 0;
  double least = 0;
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sum += distance(a[i], b[i]) - distance(young_a[i], young_b[i]);
    if (sum > least) continue;
    least = sum;
    gap = i + 1;
  }
  std::vector<std::pair<Id, Id>> pairs;
  pairs.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    pairs.emplace_back(i < gap ? a[i].id : young_a[i].id, i < gap ? b[i].id : young_b[i].id);
  return pairs;
}

std::size_t count_bodies(std::span<const Difference> differences) {
  std::size_t count = 0;
  std::optional<Id> last;
  for (const Difference& difference : differences) {
    if (std::exchange(last, difference.body) != difference.body) ++count;
  }
  return count;
}

std::optional<Difference> first_differing_row(const State& a, const State& b) {
  std::optional<Found> found = search(a, b);
  if (!found) return {};
  Difference& difference = found->difference;
  if (found->index) {
    const std::string path = difference.field.substr(difference.field.find('.') + 1);
    difference.rename(name_field(a, found->member, *found->index, path));
  }
  return difference;
}

std::optional<Difference> first_difference(const State& a, const State& b) {
  std::optional<Difference> row = first_differing_row(a, b);
  if (!row) return {};
  for (const Difference& visible : pose_differences(poses_of(a), poses_of(b))) {
    if (visible.field != "awake") return visible;  // Most calls wake a body on the side.
  }
  const std::vector<Edit> edits = find_edits(a, b);
  return edits.empty() ? row : edits[0].difference;
}

std::optional<Difference> blob_difference(Bytes a, Bytes b) {
  const auto [ours, theirs] = std::ranges::mismatch(a, b);
  if (ours == a.end() && theirs == b.end()) return std::nullopt;
  if (ours == a.end() || theirs == b.end())
    return Difference{"blob.count", {"a", a.size()}, {"b", b.size()}};
  return Difference{fmt::format("blob[{}]", ours - a.begin()),
                    {"a", static_cast<int>(*ours)},
                    {"b", static_cast<int>(*theirs)}};
}

std::optional<Difference> first_difference(const Scene& a, const Scene& b) {
  std::optional<Found> found = search(a, b);
  if (!found) return {};
  attribute(*found, "bodies", found->difference.body);
  attribute(*found, "joints", found->difference.joint);
  return found->difference;
}

std::optional<Difference> first_difference(const Input& a, const Input& b) {
  const std::optional<Found> found = search(a, b);
  return found ? std::optional(found->difference) : std::nullopt;
}

}  // namespace rwd
