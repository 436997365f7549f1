#pragma once

// The serial numbers of objects that have no room for one, by address. They lie in the world's own
// memory. A note outlasts its object, so it is no proof that the one at its address is the same.

#include <array>

#include "base/id.h"

class b2World;

namespace rwd {

struct SideNote {
  const void* address = nullptr;
  Serial serial = 0;
  std::uint64_t seal = 0;   ///< A hash of what the object can never change.
  std::uint64_t order = 0;  ///< A note that was written later has a higher one.
  std::array<SideNote*, 4> branches{};
};

/// Its serial is 0 if nothing is noted.
[[nodiscard]] SideNote& side_note(b2World& world, const void* address);

void write_side_note(b2World& world, const void* address, Serial serial, std::uint64_t seal);
void void_side_notes(b2World& world);

}  // namespace rwd
