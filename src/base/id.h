#pragma once

#include <algorithm>
#include <cstdint>

namespace rwd {

/// Bodies, fixtures and joints are each numbered from 0 in the order of their creation.
using Id = std::uint32_t;

inline constexpr Id no_id = UINT32_MAX;

/// Tells a live object from all others, in any world. It has 48 bits, and 0 means none.
using Serial = std::uint64_t;

/// The element with this id in a range that is sorted by id, or null.
template <class Range>
[[nodiscard]] auto find_id(Range& range, Id id) -> decltype(range.data()) {
  // Until something is destroyed, an id is a position.
  if (id < range.size() && range[id].id == id) return &range[id];
  const auto found = std::ranges::lower_bound(range, id, {}, [](auto& item) { return item.id; });
  return found != range.end() && found->id == id ? &*found : nullptr;
}

/// The position of an id that the range has. That is most often the `last` one found, or beside it.
template <class Range>
[[nodiscard]] std::size_t position_near(const Range& range, Id id, std::size_t last) {
  if (range[last].id == id) return last;
  if (last + 1 < range.size() && range[last + 1].id == id) return last + 1;
  if (last > 0 && range[last - 1].id == id) return last - 1;
  return find_id(range, id) - range.data();
}

}  // namespace rwd
