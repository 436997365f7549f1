#pragma once

// Room for a serial number inside a body or a fixture: padding, and a mark that says whether the
// padding holds one. Box2D wipes the mark when the object's memory goes to another.

#include <cstring>

#include "base/id.h"
#include "box2d2/live/access.h"

namespace rwd::spare_bytes {
namespace {

using namespace access;

/// The padding stands before pointers of 8 bytes.
constexpr bool exist = sizeof(void*) == 8;

static_assert(!exist || (offset_of_m_islandIndex == offset_of_m_flags + 4 &&
                         sizeof m_flags(std::declval<b2Body&>()) == 2 &&
                         offset_of_m_jointList == offset_of_m_fixtureCount + 8),
              "Rewind keeps a serial number in the padding after b2Body's m_flags and "
              "m_fixtureCount. Put members that you add to b2Body at its end.");
static_assert(!exist || (offset_of_m_density == 0 && offset_of_m_next == 8 &&
                         offset_of_m_proxies == offset_of_m_restitutionThreshold + 8),
              "Rewind keeps a serial number in the padding after b2Fixture's m_density and "
              "m_restitutionThreshold. Put members that you add to b2Fixture at its end.");
static_assert(sizeof(b2Fixture) <= 640,
              "A fixture must fit Box2D's block allocator. Make b2FixtureUserData smaller.");

/// A bit of the flags, which the constructor clears.
constexpr uint16 body_mark = 0x0800;

/// It lies in the top of the pointer that the allocator writes into a free block. No pointer has
/// these bits there, not even one with a tag in its top byte.
constexpr std::uint16_t fixture_mark = 0x52d7;
constexpr std::size_t fixture_mark_offset = 6;

/// Of the serial's low 32 bits and of its high 16.
struct Offsets {
  std::size_t low;
  std::size_t high;
};

template <class T>
constexpr Offsets offsets_in =
    std::is_same_v<T, b2Body>
        ? Offsets{offset_of_m_fixtureCount + 4, offset_of_m_flags + 2}
        : Offsets{offset_of_m_restitutionThreshold + 4, offset_of_m_density + 4};

template <class Part>
Part load(const auto& object, std::size_t offset) {
  Part part = 0;
  std::memcpy(&part, reinterpret_cast<const std::byte*>(&object) + offset, sizeof part);
  return part;
}

void store(auto& object, std::size_t offset, auto part) {
  std::memcpy(reinterpret_cast<std::byte*>(&object) + offset, &part, sizeof part);
}

[[maybe_unused]] bool is_marked(const b2Body& body) { return (m_flags(body) & body_mark) != 0; }
[[maybe_unused]] void mark(b2Body& body) { m_flags(body) |= body_mark; }

[[maybe_unused]] bool is_marked(const b2Fixture& fixture) {
  return load<std::uint16_t>(fixture, fixture_mark_offset) == fixture_mark;
}
[[maybe_unused]] void mark(b2Fixture& fixture) {
  store(fixture, fixture_mark_offset, fixture_mark);
}

template <class T>
std::uint32_t low_part(const T& object) {
  return load<std::uint32_t>(object, offsets_in<T>.low);
}

/// 0 if it has none.
template <class T>
Serial read(const T& object) {
  if (!is_marked(object)) return 0;
  return Serial{load<std::uint16_t>(object, offsets_in<T>.high)} << 32U | low_part(object);
}

template <class T>
void write(T& object, Serial serial) {
  store(object, offsets_in<T>.low, static_cast<std::uint32_t>(serial));
  store(object, offsets_in<T>.high, static_cast<std::uint16_t>(serial >> 32U));
  mark(object);
}

}  // namespace
}  // namespace rwd::spare_bytes
