#include "box2d2/live/world_tag.h"

#include <new>

#include "box2d2/live/access.h"

namespace rwd {
namespace {

/// A statistic that nothing reads: the most scratch memory that a step has used. Box2D starts it at
/// 0 and only raises it, so a value above 1 GiB stays.
auto& tag_kind_of(auto& world) { return access::m_maxAllocation(access::m_stackAllocator(world)); }

constexpr std::int32_t game_kind = INT32_MAX - 1;
constexpr std::int32_t internal_kind = INT32_MAX;

/// Of the scratch allocator's 32 entries, a step uses the first few.
auto& scratch_entries_of(auto& world) { return access::m_entries(access::m_stackAllocator(world)); }

constexpr int32 no_size = -1;

}  // namespace

WorldTag& tag_of(b2World& world) {
  char*& place = scratch_entries_of(world)[b2_maxStackEntries - 1].data;
  if (tag_kind_of(world) < game_kind) {
    tag_kind_of(world) = game_kind;
    void* const block = world.GetContactManager().m_allocator->Allocate(sizeof(WorldTag));
    place = reinterpret_cast<char*>(new (block) WorldTag);
  }
  return *reinterpret_cast<WorldTag*>(place);
}

void tag_as_internal(b2World& world) {
  static_cast<void>(tag_of(world));
  tag_kind_of(world) = internal_kind;
}

bool is_internal(const b2World& world) { return tag_kind_of(world) == internal_kind; }

bool has_trace_of_step(const b2World& world) {
  return scratch_entries_of(world)[0].size != no_size;
}
void wipe_trace_of_step(b2World& world) { scratch_entries_of(world)[0].size = no_size; }

void note_restore(b2World& world) {
  ++tag_of(world).restores;
  wipe_trace_of_step(world);
}

}  // namespace rwd
