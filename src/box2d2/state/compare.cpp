#include "box2d2/state/compare.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/leaves.h"
#include "base/text.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/edits.h"

namespace rwd {
namespace {

/// A difference, and the outermost member and element that hold it.
struct Found {
  Difference difference;
  std::string_view member{};
  std::optional<std::size_t> index{};
};

void prefix(std::string& path, std::string_view head) {
  path.insert(0, fmt::format("{}{}", head, path.empty() || path[0] == '[' ? "" : "."));
}

constexpr std::array<std::string_view, 4> unsimulated{"notes", "attachment", "follows_restore",
                                                      "moved"};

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
