#include "snapshot/identity/world_tag.h"

#include <atomic>

#include "snapshot/box2d/access.h"

namespace rwd {
namespace {

/// The tag takes the place of a statistic that nothing reads: the most scratch memory that a step
/// has used. Box2D starts that at 0 and only raises it, so a value above 1 GiB stays.
auto& tag_of(auto& world) { return access::m_maxAllocation(access::m_stackAllocator(world)); }

constexpr std::int32_t first_tag = 1 << 30;
constexpr std::int32_t internal_tag = INT32_MAX;

constinit std::atomic<std::uint32_t> worlds_tagged = 0;

}  // namespace

WorldIdentity identify(b2World& world) {
  if (tag_of(world) < first_tag)
    tag_of(world) =
        first_tag + static_cast<std::int32_t>(worlds_tagged++ % (internal_tag - first_tag));
  return {&world, tag_of(world)};
}

void tag_as_internal(b2World& world) { tag_of(world) = internal_tag; }

bool is_internal(const b2World& world) { return tag_of(world) == internal_tag; }

}  // namespace rwd
