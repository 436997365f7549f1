#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "box2d2/live/foreground.h"
#include "box2d2/live/object_ids.h"

namespace rwd {

/// A copy of the memory that scenery lies in. A level fills whole stretches of Box2D's allocator,
/// and those are quicker to compare than their objects are one by one. Equal bytes also have equal
/// serials and user data, so they prove that no object has been replaced.
class SceneryBytes {
 public:
  void take(const ObjectIds& ids, const Foreground& foreground,
            std::span<const FixturePlace> places);

  [[nodiscard]] bool is_unchanged();

 private:
  struct Stretch {
    const std::byte* live = nullptr;
    std::size_t size = 0;
    std::size_t offset = 0;  ///< In `copy_`.
  };

  void add_block(std::vector<Stretch>& to, const void* block, std::size_t size);
  void add_fixture(b2Fixture& fixture);
  void copy(std::vector<Stretch>& stretches);
  [[nodiscard]] bool has(const Stretch& stretch) const;
  [[nodiscard]] bool has_bodies(const Stretch& stretch);

  std::vector<Stretch> bodies_;
  std::vector<Stretch> blocks_;  // The allocator keeps these even once they are free.
  std::vector<Stretch> arrays_;  // These are gone with their owners, so they are compared last.
  std::vector<std::byte> copy_;
};

}  // namespace rwd
