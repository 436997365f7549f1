#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rwd/engine.h"
#include "rwd/result.h"

namespace rwd {

// How a game holds its world and its objects: by handle in Box2D 3, and by address before that.
#if RWD_BOX2D == 3
using WorldRef = b2WorldId;
template <class T>
using ObjectRef = T;
template <class T>
using ConstObjectRef = T;
#else
using WorldRef = b2World&;
template <class T>
using ObjectRef = T*;
template <class T>
using ConstObjectRef = const T*;
#endif

/// What a restore did to the objects of one kind. An address or a handle may be in both lists,
/// since Box2D reuses them at once: deal with `destroyed` first.
///
/// `user_data` is the `pointer` of the object's user data. If your b2_user_settings.h gives it
/// none, it is the first bytes. In Box2D 3 it is the user data itself.
template <class T>
struct ObjectChanges {
  /// The snapshot does not have it.
  struct Destroyed {
    ConstObjectRef<T> was;  ///< To look up, not to follow.
    std::uintptr_t user_data;
  };

  /// The world did not have it. It has all the user data that it had in the snapshot.
  struct Revived {
    ObjectRef<T> object;
    ConstObjectRef<T> was;  ///< What it was in the snapshot. Null if that came from bytes.
    std::uintptr_t user_data;
  };

  std::vector<Destroyed> destroyed;  ///< Oldest first.
  std::vector<Revived> revived;      ///< Oldest first.
};

/// What the caller needs in order to mend its pointers after a restore.
struct Changes {
#if RWD_BOX2D == 3
  ObjectChanges<b2BodyId> bodies;
  ObjectChanges<b2ShapeId> shapes;
  ObjectChanges<b2JointId> joints;
#else
  ObjectChanges<b2Body> bodies;
  ObjectChanges<b2Fixture> fixtures;
  ObjectChanges<b2Joint> joints;
#endif
};

struct SnapshotContent;

/// The whole state of a world, or the reason why there is none.
class Snapshot {
 public:
  /// Holds a `usage` error until something is assigned to it.
  Snapshot();
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(Snapshot other) noexcept;
  ~Snapshot();

  /// Holds `damaged` unless the bytes are whole and safe to restore, `limit` if they ask for too
  /// much, and `bad_input` if they come from a newer release or do not fit this Box2D's
  /// length unit, vertex limit or size of user data. This and `to_bytes` need rwd::record.
  [[nodiscard]] static Snapshot from_bytes(std::span<const std::byte> bytes);

  /// The bytes hold the blob and the user data, and no address of Box2D's. Of user data with a
  /// destructor they hold only `pointer`. Equal worlds give equal bytes, under Clang only if their
  /// user data has no padding. Fails with `non_finite` for a world that holds a NaN.
  [[nodiscard]] Result<std::vector<std::byte>> to_bytes() const;

  explicit operator bool() const;

  /// Only for a snapshot that is false.
  [[nodiscard]] const Error& error() const;

  /// The caller's own bytes, as given to `capture`.
  [[nodiscard]] std::span<const std::byte> blob() const;

  /// A hash of the whole state and the blob, to compare with a peer's. No address or user data
  /// enters it, and with Box2D 2.4 no history. 0 for a snapshot that is false.
  [[nodiscard]] std::uint64_t checksum() const;

  /// A hash of only the bodies' poses and velocities.
  [[nodiscard]] std::uint64_t digest() const;

  /// Takes the object for a new one from here on, as when a pool hands a body to another entity.
  /// That holds for every snapshot, ring and recorder. A body's fixtures and joints go with it.
  ///
  /// In three cases Rewind can mistake a new object for an old one. The physics stays exact.
  /// - With 32-bit pointers, a body's fixture is replaced by one with the same kind of shape.
  ///   Forget the old one before you destroy it.
  /// - `b2World::Dump` and `CreateJoint` both come between two calls of Rewind. Capture just before
  ///   and after the dump.
  /// - In Box2D 3, a slot is used 65,536 times between two calls of Rewind. Forget its object.
#if RWD_BOX2D == 3
  void forget(b2BodyId body);
  void forget(b2ShapeId shape);
  void forget(b2JointId joint);
#else
  void forget(const b2Body* body);
  void forget(const b2Fixture* fixture);
  void forget(const b2Joint* joint);
#endif

 private:
  friend struct SnapshotContent;

  std::unique_ptr<SnapshotContent> content_;
};

/// Gives each object a serial number, which Box2D does not see.
///
/// The snapshot holds `usage` if the world is inside a step or half way through an edit that has
/// called a listener, `bad_input` if it has a gear that Box2D would solve from freed or stale
/// memory, and `other_box2d` if the program is linked with another Box2D than Rewind was compiled
/// for.
[[nodiscard]] Snapshot capture(WorldRef world, std::span<const std::byte> blob = {});

/// Makes the world, empty or not, continue bit for bit as the captured one did. Each of the
/// snapshot's bodies, fixtures and joints that still exists keeps its address and user data. No
/// listener is called, and none may call this. Several threads may restore one snapshot at once,
/// each into its own world.
///
/// In another world, and from bytes, its objects are at first all new. A later restore keeps those
/// copies: all of them if it is of the same snapshot, and otherwise those whose user data agrees.
///
/// Fails, leaving the world as it was, with `usage` inside a step or a half-done edit, with
/// `float_mode` if the thread's is not that of the capture, with `other_box2d`, or with the
/// snapshot's own error.
Result<Changes> restore(WorldRef world, const Snapshot& snapshot);

/// Passes if the two have the same checksum. Otherwise it fails with `diverged` and the first
/// difference's `body`, `user_data`, `field`, `a`, `b` and `ulps`, as far as they apply, or with a
/// snapshot's own error.
Result<> compare(const Snapshot& a, const Snapshot& b);

}  // namespace rwd
