#include "box2d2/identity/side_notes.h"

#include <new>

#include "box2d2/live/engine.h"
#include "box2d2/live/world_tag.h"

namespace rwd {

/// A tree in which the bits of the address's hash choose the way. It never shrinks, but Box2D
/// reuses addresses, so it grows no larger than the world has been.
SideNote& side_note(b2World& world, const void* address) {
  WorldTag& tag = tag_of(world);
  SideNote** link = &tag.notes;
  for (std::uint64_t way = reinterpret_cast<std::uintptr_t>(address) * 0x9e3779b97f4a7c15U;
       *link != nullptr && (*link)->address != address; way <<= 2U)
    link = &(*link)->branches[static_cast<std::size_t>(way >> 62U)];
  if (*link == nullptr)
    *link =
        new (world.GetContactManager().m_allocator->Allocate(sizeof(SideNote))) SideNote{address};
  if ((*link)->order < tag.oldest_note) (*link)->serial = 0;
  return **link;
}

void write_side_note(b2World& world, const void* address, Serial serial, std::uint64_t seal) {
  SideNote& note = side_note(world, address);
  note.serial = serial;
  note.seal = seal;
  note.order = tag_of(world).next_note++;
}

void void_side_notes(b2World& world) { tag_of(world).oldest_note = tag_of(world).next_note; }

}  // namespace rwd
