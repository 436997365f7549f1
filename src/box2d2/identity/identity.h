#pragma once

// What Rewind remembers of a game's objects beside their state.

#include <cstdint>
#include <vector>

#include "base/delta.h"
#include "base/id.h"
#include "box2d2/identity/user_data.h"
#include "box2d2/state/fixture_places.h"
#include "schema/state.h"

namespace rwd {

template <class T>
struct Identity {
  Id id = 0;
  Id body = 0;                    ///< Of a fixture.
  std::int32_t chain_length = 0;  ///< Of a fixture. With another, its rows would not fit it.
  Serial serial = 0;
  T* object = nullptr;  ///< Never followed, since it may be gone. Null if read from bytes.
  UserData<T> data{};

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

/// Replaces `delta`. The first rows are known to be `equal`.
void diff_identities(const Identities& from, const Identities& to, Unmoved equal,
                     IdentitiesDelta& delta);

inline void apply_delta(IdentitiesDelta& delta, Identities& identities) {
  delta.apply(identities.bodies, identities.fixtures, identities.joints);
}

/// For a state's rows, as objects that no world has: with new serials, no addresses and no user
/// data.
[[nodiscard]] Identities new_identities(const State& state);

}  // namespace rwd
