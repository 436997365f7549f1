#include "box2d2/live/scenery_bytes.h"

#include <algorithm>
#include <cstring>

#include "box2d2/live/access.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

using namespace access;

/// Box2D's allocator gives a block at least this much, and leaves larger ones to `b2Alloc`.
constexpr std::size_t block_size_for(std::size_t size) { return (size + 31) / 32 * 32; }
constexpr std::size_t largest_block = 640;

std::size_t size_of(const b2Shape& shape) {
  if (shape.m_type == b2Shape::e_circle) return sizeof(b2CircleShape);
  if (shape.m_type == b2Shape::e_edge) return sizeof(b2EdgeShape);
  return shape.m_type == b2Shape::e_polygon ? sizeof(b2PolygonShape) : sizeof(b2ChainShape);
}

/// These change with a static body's neighbours. Between whole steps they are no part of its row.
void copy_what_is_stale(const std::byte* live, std::byte* copy) {
  auto& body = *reinterpret_cast<b2Body*>(const_cast<std::byte*>(live));
  const auto take = [&](const auto& member) {
    std::ranges::copy(std::as_bytes(std::span(&member, 1)),
                      copy + (reinterpret_cast<const std::byte*>(&member) - live));
  };
  take(m_islandIndex(body));
  take(m_sweep(body).alpha0);
  take(m_prev(body));
  take(m_next(body));
  take(m_contactList(body));
  take(m_jointList(body));
}

}  // namespace

void SceneryBytes::take(const ObjectIds& ids, const Foreground& foreground,
                        std::span<const FixturePlace> places) {
  for (std::vector<Stretch>* stretches : {&bodies_, &blocks_, &arrays_}) stretches->clear();
  copy_.clear();
  for (std::size_t row = 0; row < ids.bodies.size(); ++row)
    if (!foreground.has_body[row])
      add_block(bodies_, ids.bodies.entries()[row].object, sizeof(b2Body));
  for (const FixturePlace& place : places)
    if (!foreground.has_body[place.body]) add_fixture(*ids.fixtures.entries()[place.row].object);
  for (std::vector<Stretch>* stretches : {&bodies_, &blocks_, &arrays_}) copy(*stretches);
}

void SceneryBytes::add_block(std::vector<Stretch>& to, const void* block, std::size_t size) {
  const bool is_small = size <= largest_block;
  (is_small ? to : arrays_)
      .push_back({static_cast<const std::byte*>(block), is_small ? block_size_for(size) : size});
}

void SceneryBytes::add_fixture(b2Fixture& fixture) {
  const b2Shape& shape = *fixture.GetShape();
  add_block(blocks_, &fixture, sizeof fixture);
  add_block(blocks_, &shape, size_of(shape));
  add_block(blocks_, m_proxies(fixture), m_proxyCount(fixture) * sizeof(b2FixtureProxy));
  if (shape.m_type != b2Shape::e_chain) return;
  const auto& chain = static_cast<const b2ChainShape&>(shape);
  arrays_.push_back(
      {reinterpret_cast<const std::byte*>(chain.m_vertices), chain.m_count * sizeof(b2Vec2)});
}

/// Joins those that follow one another.
void SceneryBytes::copy(std::vector<Stretch>& stretches) {
  std::ranges::sort(stretches, {}, &Stretch::live);
  std::size_t count = 0;
  for (const Stretch next : stretches) {
    if (count > 0 && stretches[count - 1].live + stretches[count - 1].size == next.live) {
      stretches[count - 1].size += next.size;
    } else {
      stretches[count++] = {next.live, next.size, copy_.size()};
    }
    copy_.insert(copy_.end(), next.live, next.live + next.size);
  }
  stretches.resize(count);
}

bool SceneryBytes::is_unchanged() {
  const auto has_bytes = [&](const Stretch& stretch) { return has(stretch); };
  return std::ranges::all_of(bodies_,
                             [&](const Stretch& stretch) { return has_bodies(stretch); }) &&
         std::ranges::all_of(blocks_, has_bytes) && std::ranges::all_of(arrays_, has_bytes);
}

bool SceneryBytes::has(const Stretch& stretch) const {
  return std::memcmp(stretch.live, &copy_[stretch.offset], stretch.size) == 0;
}

bool SceneryBytes::has_bodies(const Stretch& stretch) {
  constexpr std::size_t size = block_size_for(sizeof(b2Body));
  if (has(stretch)) return true;
  for (std::size_t start = 0; start < stretch.size; start += size) {
    const Stretch body{stretch.live + start, size, stretch.offset + start};
    if (has(body)) continue;
    copy_what_is_stale(body.live, &copy_[body.offset]);
    if (!has(body)) return false;
  }
  return true;
}

}  // namespace rwd
