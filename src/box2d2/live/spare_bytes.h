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

/// The compiler makes a constant of it.
std::size_t offset_of(const auto& member, const auto& object) {
  return reinterpret_cast<const std::byte*>(&member) - reinterpret_cast<const std::byte*>(&object);
}

[[maybe_unused]] Offsets offsets_in(const b2Body& body) {
  return {offset_of(m_fixtureCount(body), body) + 4, offset_of(m_flags(body), body) + 2};
}

[[maybe_unused]] Offsets offsets_in(const b2Fixture& fixture) {
  return {offset_of(m_restitutionThreshold(fixture), fixture) + 4, 4};
}

/// Whether the members on both sides of the padding are where a stock Box2D has them.
[[maybe_unused]] bool has_stock_layout(const b2Body& body) {
  const auto [low, high] = offsets_in(body);
  return sizeof m_flags(body) == 2 && offset_of(m_islandIndex(body), body) == high + 2 &&
         offset_of(m_jointList(body), body) == low + 4;
}

[[maybe_unused]] bool has_stock_layout(const b2Fixture& fixture) {
  return offset_of(m_density(fixture), fixture) == 0 && offset_of(m_next(fixture), fixture) == 8 &&
         offset_of(m_proxies(fixture), fixture) == offsets_in(fixture).low + 4;
}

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
  return load<std::uint32_t>(object, offsets_in(object).low);
}

/// 0 if it has none.
template <class T>
Serial read(const T& object) {
  if (!is_marked(object)) return 0;
  return Serial{load<std::uint16_t>(object, offsets_in(object).high)} << 32U | low_part(object);
}

template <class T>
void write(T& object, Serial serial) {
  store(object, offsets_in(object).low, static_cast<std::uint32_t>(serial));
  store(object, offsets_in(object).high, static_cast<std::uint16_t>(serial >> 32U));
  mark(object);
}

}  // namespace
}  // namespace rwd::spare_bytes
