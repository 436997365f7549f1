#include "box2d3/live/objects.h"

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>

namespace rwd::box2d3 {
namespace {

template <class T>
ObjectType object_type(Kind kind) {
  const RowLayout& layout = Linked::get().layouts[kind];
  return {kind, layout.native_size(), layout.native_offset(offsetof(T, slot)),
          layout.native_offset(offsetof(T, generation)),
          layout.native_offset(offsetof(T, user_data))};
}

}  // namespace

const std::array<ObjectType, 3>& object_types() {
  static const std::array types{object_type<Body>(RWD3_BODIES), object_type<Shape>(RWD3_SHAPES),
                                object_type<Joint>(RWD3_JOINTS)};
  return types;
}

Serial new_serial() {
  static constinit std::atomic<Serial> last{0};
  return ++last;
}

/// Of a row in use it reads only the generation, since the rows of a level do not fit the cache.
void identify(const ObjectType& type, Bytes rows, std::span<const Stretch> stretches,
              std::span<const Slot> free_slots, std::vector<Identity>& identities) {
  const auto [kind, size, slot_offset, generation_offset, user_data_offset] = type;
  identities.resize(rows.size() / size);
  for (const Stretch& stretch : stretches) {
    Identity* identity = identities.data() + stretch.first / size;
    for (std::size_t row = stretch.first, end = std::min(stretch.end, rows.size()); row < end;
         row += size, ++identity) {
      const auto generation = load<std::uint16_t>(&rows[row + generation_offset]);
      if (identity->generation() == generation && identity->serial() != 0) continue;
      const bool is_used = load<int>(&rows[row + slot_offset]) != no_slot;
      *identity = {(is_used ? new_serial() << 16U : 0) | generation};
    }
  }
  for (const auto [slot] : free_slots) identities[slot] = {identities[slot].generation()};
}

std::shared_ptr<WorldTag> tag_of(WorldHandle world) {
  struct Tags {
    std::mutex mutex;
    std::map<std::uint16_t, std::shared_ptr<WorldTag>> by_slot;
  };
  static Tags& tags = *new Tags;  // A game's own statics may use it as it exits.
  const std::scoped_lock lock(tags.mutex);
  std::shared_ptr<WorldTag>& tag = tags.by_slot[world.index1];
  if (!tag || tag->generation != world.generation)
    tag = std::make_shared<WorldTag>(WorldTag{.generation = world.generation, .identities = {}});
  return tag;
}

}  // namespace rwd::box2d3
