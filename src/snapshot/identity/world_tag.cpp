#include "snapshot/identity/world_tag.h"

#include <atomic>

#include "snapshot/box2d/access.h"

namespace rwd {
namespace {

/// The tag takes the place of a statistic that nothing reads: the most scratch memory that a step
/// has used. Box2D starts that at 0 and only raises it, so a value above 1 GiB stays.
auto& tag_of(auto& world) { return access::m_maxAllocation(access::m_stackAllocator(world)); }

/// Of the scratch allocator's 32 entries, a step uses a handful. This is set along with the tag.
int32& restores_of(b2World& world) {
  return access::m_entries(access::m_stackAllocator(world))[b2_maxStackEntries - 1].size;
}

constexpr std::int32_t first_tag = 1 << 30;
constexpr std::int32_t internal_tag = INT32_MAX;

constinit std::atomic<std::uint32_t> worlds_tagged = 0;

}  // namespace

WorldIdentity identify(b2World& world) {
  if (tag_of(world) < first_tag) {
    tag_of(world) =
        first_tag + static_cast<std::int32_t>(worlds_tagged++ % (internal_tag - first_tag));
    restores_of(world) = 0;
  }
  return {&world, tag_of(world)};
}

std::uint32_t restore_count(b2World& world) {
  static_cast<void>(identify(world));
  return static_cast<std::uint32_t>(restores_of(world));
}

void count_restore(b2World& world) {
  restores_of(world) = static_cast<int32>(restore_count(world) + 1);
}

void tag_as_internal(b2World& world) {
  tag_of(world) = internal_tag;
  restores_of(world) = 0;
}

bool is_internal(const b2World& world) { return tag_of(world) == internal_tag; }

}  // namespace rwd
