#pragma once

// Bodies, shapes and joints: what has user data and an identity.
//
// A handle cannot tell two objects apart that were made in one slot on two sides of a restore. So
// each object also has a serial number, in a table beside its world.

#include <memory>

#include "box2d3/live/linked.h"

namespace rwd::box2d3 {

template <class T>
[[nodiscard]] T load(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// A b2WorldId.
struct WorldHandle {
  std::uint16_t index1 = 0;
  std::uint16_t generation = 0;
};

/// Where one of the three kinds has what in Box2D's struct. Its position is the owner of its
/// serials.
struct ObjectType {
  Kind kind;
  std::size_t size;
  std::size_t slot_offset;
  std::size_t generation_offset;
  std::size_t user_data_offset;

  [[nodiscard]] std::uintptr_t user_data_in(const std::byte* row) const {
    return load<std::uintptr_t>(row + user_data_offset);
  }
};

enum ObjectTypeIndex : std::uint8_t { of_bodies, of_shapes, of_joints };

[[nodiscard]] const std::array<ObjectType, 3>& object_types();

/// An entry of a table of serials: the serial, or 0 in a free slot, and then 16 bits of generation.
struct Identity {
  std::uint64_t bits = 0;

  [[nodiscard]] Serial serial() const { return bits >> 16U; }
  [[nodiscard]] std::uint16_t generation() const { return static_cast<std::uint16_t>(bits); }
};

[[nodiscard]] Serial new_serial();

/// Bytes of one array, from `first` to before `end`.
struct Stretch {
  Place place;
  std::size_t first = 0;
  std::size_t end = SIZE_MAX;
};

inline constexpr std::array<Stretch, 1> all_rows{};

/// Makes `identities` fit the rows in those stretches. An object that it does not know gets a new
/// serial.
void identify(const ObjectType& type, Bytes rows, std::span<const Stretch> stretches,
              std::span<const Slot> free_slots, std::vector<Identity>& identities);

/// What Rewind keeps of a world, until another takes its slot.
struct WorldTag {
  std::uint16_t generation = 0;
  Serial serial = new_serial();
  Serial last_guest = 0;        ///< The last snapshot of another world that was restored here.
  std::uint32_t restores = 0;   ///< By anyone.
  std::uint32_t rollbacks = 0;  ///< Restores by which a ring has gone back.
  std::uint32_t forgotten = 0;  ///< Calls of `forget`.
  std::uint32_t rebuilds = 0;   ///< Of the static tree.
  std::array<std::vector<Identity>, 3> identities;
};

/// The world must exist.
[[nodiscard]] std::shared_ptr<WorldTag> tag_of(WorldHandle world);

/// One object that a restore has met.
struct ObjectNote {
  ObjectTypeIndex type;
  std::uint32_t slot;
  Identity identity;
  std::uintptr_t user_data;
};

struct Restored {
  std::vector<ObjectNote> destroyed;
  std::vector<ObjectNote> revived;
  std::vector<ObjectNote> kept;  ///< Only those that had other user data then. With the present.
};

}  // namespace rwd::box2d3
