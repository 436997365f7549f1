#pragma once

// A program creates and destroys Box2D's objects without telling Rewind, and Box2D gives a new
// object the address of the one that was just destroyed. So Rewind has to work out which live
// object is which of those that it saw before. An Identity is what it remembers for that.

#include <cstdint>
#include <vector>

#include "schema/state.h"
#include "snapshot/base/delta.h"
#include "snapshot/base/id.h"
#include "snapshot/identity/user_data.h"

namespace rwd {

template <class T>
struct Identity {
  Id id = 0;
  T* object = nullptr;  ///< Never followed, since it may be gone. Null if read from bytes.
  UserData<T> data{};
  /// What the object can never change: its kind, and the bodies that it is on. 0 for a body.
  std::uint64_t signature = 0;
  /// The program has said that it destroyed the object, so nothing may be taken for it.
  bool forgotten = false;

  [[nodiscard]] std::uint64_t key() const { return user_data::key_of(data); }
  [[nodiscard]] std::uintptr_t word() const {
    return static_cast<std::uintptr_t>(user_data::to_word(data));
  }
};

/// Each is sorted by id.
struct Identities {
  std::vector<Identity<b2Body>> bodies;
  std::vector<Identity<b2Fixture>> fixtures;
  std::vector<Identity<b2Joint>> joints;
};

using IdentitiesDelta = Delta<Identity<b2Body>, Identity<b2Fixture>, Identity<b2Joint>>;

/// Replaces `delta`.
void diff_identities(const Identities& from, const Identities& to, IdentitiesDelta& delta);

inline void apply_delta(IdentitiesDelta& delta, Identities& identities) {
  delta.apply(identities.bodies, identities.fixtures, identities.joints);
}

[[nodiscard]] std::uint64_t fixture_signature(ShapeKind shape, Id body, std::uint32_t vertices);
[[nodiscard]] Id body_in_signature(std::uint64_t of_fixture);
[[nodiscard]] std::uint64_t joint_signature(JointKind kind, Id body_a, Id body_b);

/// The identities of a state's rows, with no addresses and no user data.
[[nodiscard]] Identities identities_in(const State& state);

template <class T>
void forget_object(std::vector<Identity<T>>& identities, const T* object) {
  for (Identity<T>& identity : identities)
    identity.forgotten = identity.forgotten || identity.object == object;
}

}  // namespace rwd
