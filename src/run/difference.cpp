#include "run/difference.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"

namespace rwd {
namespace {

/// Maps a float's bits to integers in the floats' own order.
std::int64_t rank(std::uint64_t bits) {
  const auto magnitude = static_cast<std::int64_t>(bits & 0x7fffffffU);
  return bits >> 31U != 0 ? -1 - magnitude : magnitude;
}

}  // namespace

Facts FieldName::facts() const {
  Facts result;
  if (body) result.emplace_back("body", *body);
  if (joint) result.emplace_back("joint", *joint);
  result.emplace_back("field", field);
  return result;
}

std::string FieldName::text() const {
  if (joint) return fmt::format("joint {} {}", *joint, field);
  return body ? fmt::format("body {} {}", *body, field) : field;
}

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

std::vector<std::pair<Id, Id>> pair_by_age(std::span<const Pose> a, std::span<const Pose> b) {
  const std::size_t count = std::min(a.size(), b.size());
  const std::span young_a = a.last(count);
  const std::span young_b = b.last(count);
  const auto distance = [](const Pose& x, const Pose& y) {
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

std::optional<Difference> blob_difference(Bytes a, Bytes b) {
  const auto [ours, theirs] = std::ranges::mismatch(a, b);
  if (ours == a.end() && theirs == b.end()) return std::nullopt;
  if (ours == a.end() || theirs == b.end())
    return Difference{"blob.count", {"a", a.size()}, {"b", b.size()}};
  return Difference{fmt::format("blob[{}]", ours - a.begin()),
                    {"a", static_cast<int>(*ours)},
                    {"b", static_cast<int>(*theirs)}};
}

}  // namespace rwd
