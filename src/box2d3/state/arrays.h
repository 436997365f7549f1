#pragma once

#include "base/fail.h"

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// The arrays of an image that holds the schema's rows, for checks that cannot trust an index yet.
struct Arrays {
  explicit Arrays(const Image& of) : image(of) {}

  /// The row in that slot, unless there is none or it is free.
  template <class T>
  [[nodiscard]] static const T* find(std::span<const T> rows, int slot) {
    return slot >= 0 && slot < std::ssize(rows) && rows[slot].slot == slot ? &rows[slot] : nullptr;
  }

  /// A row of an owner's array, or null.
  template <class T>
  [[nodiscard]] const T* find(Kind kind, int owner, int index) const {
    const std::span rows = image.rows<T>({kind, static_cast<std::uint32_t>(owner)});
    return index >= 0 && index < std::ssize(rows) ? &rows[index] : nullptr;
  }

  [[nodiscard]] bool is_set(int slot) const {
    return slot >= 0 && slot < std::ssize(sets) && sets[slot].index == slot;
  }

  /// Over all owners.
  [[nodiscard]] std::size_t total(Kind kind) const {
    std::size_t count = 0;
    for (std::uint32_t owner = 0; owner < image.owner_count(kind); ++owner)
      count += image.count({kind, owner});
    return count;
  }

  const Image& image;
  std::span<const Body> bodies = image.rows<Body>({RWD3_BODIES});
  std::span<const Shape> shapes = image.rows<Shape>({RWD3_SHAPES});
  std::span<const Joint> joints = image.rows<Joint>({RWD3_JOINTS});
  std::span<const Contact> contacts = image.rows<Contact>({RWD3_CONTACTS});
  std::span<const Island> islands = image.rows<Island>({RWD3_ISLANDS});
  std::span<const Chain> chains = image.rows<Chain>({RWD3_CHAINS});
  std::span<const Slot> sensors = image.rows<Slot>({RWD3_SENSORS});
  std::span<const Slot> sets = image.rows<Slot>({RWD3_SETS});
};

[[nodiscard]] std::size_t count_used(const auto& rows) {
  return std::ranges::count_if(rows, [](const auto& row) { return row.slot != no_slot; });
}

/// Fails with `damaged` unless it holds.
inline Result<> require(bool holds, std::string_view flaw) {
  return holds ? Result<>() : Error{Reason::Damaged, std::string(flaw)};
}

/// Requires it of each row that is in use.
Result<> require_of_each(const auto& rows, auto holds, std::string_view flaw) {
  return require(
      std::ranges::all_of(rows, [&](const auto& row) { return row.slot == no_slot || holds(row); }),
      flaw);
}

// The parts of `validated`. Each relies on those before it.
Result<> check_sizes_and_pools(const Arrays& arrays);
Result<> check_bodies_and_shapes(const Arrays& arrays);
Result<> check_constraints(const Arrays& arrays);
Result<> check_islands(const Arrays& arrays);
Result<> check_trees(const Arrays& arrays);

}  // namespace rwd::box2d3
