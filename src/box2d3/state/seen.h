#pragma once

// What can be seen of a world, and how a recording's steps change that.

#include "base/words.h"
#include "run/pose_change.h"
#include "schema/index.h"
#include "schema/input.h"

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// What reports call the object in a slot: the `index1` of its handle.
[[nodiscard]] inline Id id_of(std::integral auto slot) { return static_cast<Id>(slot) + 1; }

template <class T>
[[nodiscard]] T without_hidden(T row) {
  clear_fields<&Roles::is_hidden>(row);
  return row;
}

[[nodiscard]] World see_world(const Image& image);
[[nodiscard]] SeenBody see_body(const Image& image, std::size_t slot);
[[nodiscard]] SeenShape see_shape(const Image& image, std::size_t slot);
[[nodiscard]] SeenJoint see_joint(const Image& image, std::size_t slot);
[[nodiscard]] Seen see(const Image& image);

/// Its angle is 0, since Box2D 3 keeps only the rotation.
[[nodiscard]] Pose pose_of(const SeenBody& body, std::size_t slot);
[[nodiscard]] BodyMotion motion_of(const SeenBody& body, std::size_t slot);

/// What a step does to a body that it has moved. That also uses up its forces.
void set_motion(const BodyMotion& motion, SeenBody& body);

/// A digest is the sum of these over all slots.
[[nodiscard]] std::uint64_t digest_term(const SeenBody& body, std::size_t slot);
[[nodiscard]] std::uint64_t digest_of(const Seen& seen);
[[nodiscard]] std::uint64_t digest_of(const Image& image);
[[nodiscard]] Census census_of(const Seen& seen);

/// Null unless it exists.
[[nodiscard]] const SeenBody* find_body(const Seen& seen, Id id);

/// Drops the names of bodies that are gone.
void forget_the_gone(Notes& notes, const Seen& seen);

/// The name that Box2D itself has for it.
[[nodiscard]] std::string_view name_of(const SeenBody& body);

/// Adds to a patch what turns one row into the other.
template <class T>
void add_writes(std::uint16_t table, std::size_t slot, const T& old, const T& now, Patch& patch) {
  for_each_changed_word(old, now, [&](std::uint16_t word, std::uint32_t bits) {
    patch.writes.push_back({table, word, static_cast<std::uint32_t>(slot), bits});
  });
}

/// The same for a table's size. New rows start as `T{}`.
void add_resize(std::uint32_t table, std::size_t old_count, std::size_t count, Patch& patch);

[[nodiscard]] Patch patch_between(const Seen& from, const Seen& to);

/// Each fails with `damaged` or `limit` unless the result can be compared and drawn.
Result<> validate(const Seen& seen);
Result<> apply_patch(const Patch& patch, Seen& seen);

/// The part of a game's step that comes after its edits.
Result<> apply_motion(const GameStep& step, Seen& seen);

/// The part of `validate` that takes no time.
Result<> check_counts(std::size_t bodies, std::size_t shapes, std::size_t joints);

}  // namespace rwd::box2d3
