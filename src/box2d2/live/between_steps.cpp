#include "box2d2/live/between_steps.h"

#include <bit>
#include <span>

#include "base/fail.h"
#include "box2d2/live/access.h"
#include "box2d2/live/contact_lookup.h"
#include "box2d2/live/linked_build.h"
#include "box2d2/live/own_callbacks.h"
#include "box2d2/live/world_tag.h"

namespace rwd {
namespace {

// Step asks the filter about new pairs before it locks the world. The pairs stay in their buffer
// afterwards, so a teleport between steps can make the world look just the same. Rewind therefore
// empties the buffer when it can. Until a step has ended, pairs in it are then of a running search.

/// The filter is asked only about such a pair. A stale one may name nodes that are no leaves now.
bool lacks_contact(const b2World& world, b2Pair pair) {
  const b2FixtureProxy* a = access::proxy_at(world, pair.proxyIdA);
  const b2FixtureProxy* b = access::proxy_at(world, pair.proxyIdB);
  if (a == nullptr || b == nullptr) return false;
  const b2Body* body_a = a->fixture->GetBody();
  const b2Body* body_b = b->fixture->GetBody();
  return body_a != body_b &&
         (body_a->GetType() == b2_dynamicBody || body_b->GetType() == b2_dynamicBody) &&
         access::find_contact(*a, *b) == nullptr && access::find_contact(*b, *a) == nullptr;
}

bool looks_like_pair_search(const b2World& world) {
  const b2BroadPhase& broad_phase = world.GetContactManager().m_broadPhase;
  const std::span pairs(access::m_pairBuffer(broad_phase), access::m_pairCount(broad_phase));
  if (!access::m_newContacts(world) || pairs.empty() || !has_own_filter(world)) return false;
  const int32 moves = access::m_moveCount(broad_phase);
  return moves > 0 &&
         access::m_queryProxyId(broad_phase) == access::m_moveBuffer(broad_phase)[moves - 1] &&
         std::ranges::any_of(pairs, [&](b2Pair pair) { return lacks_contact(world, pair); });
}

std::uint32_t step_time_bits(const b2World& world) {
  return std::bit_cast<std::uint32_t>(world.GetProfile().step);
}

bool has_ended_a_step_since_emptying(b2World& world) {
  const std::uint32_t stamp = tag_of(world).step_time_stamp;
  // Where Box2D has no timer, every step takes no time.
  return step_time_bits(world) != stamp || (stamp == 0 && access::m_inv_dt0(world) != 0);
}

/// The last act of every step, even one of no length, is to note how long it took. A time with its
/// last bit flipped is none that a timer gives, so the stamp lasts exactly until then.
void empty_pair_buffer(b2World& world) {
  access::m_pairCount(access::m_contactManager(world).m_broadPhase) = 0;
  std::uint32_t& stamp = tag_of(world).step_time_stamp;
  if (stamp != 0 && stamp == step_time_bits(world)) return;
  stamp = step_time_bits(world) ^ 1U;
  access::m_profile(world).step = std::bit_cast<float>(stamp);
}

/// DestroyFixture takes the fixture out of its list, then ends its contacts, and counts last.
bool is_losing_a_fixture(const b2Body& body) {
  int32 count = 0;
  for (const b2Fixture* next = body.GetFixtureList(); next != nullptr; next = next->GetNext())
    ++count;
  return count != access::m_fixtureCount(body);
}

/// SetEnabled and SetType change the body first, and then end its contacts.
bool is_left_over(const b2Contact& contact) {
  const b2Body& a = *contact.GetFixtureA()->GetBody();
  const b2Body& b = *contact.GetFixtureB()->GetBody();
  return !a.IsEnabled() || !b.IsEnabled() ||
         (a.GetType() != b2_dynamicBody && b.GetType() != b2_dynamicBody);
}

/// Only the first of a body's contacts looks at it, since it may have thousands of fixtures.
bool shows_half_done_edit(const b2Contact& contact) {
  for (const b2Body* body : {contact.GetFixtureA()->GetBody(), contact.GetFixtureB()->GetBody()})
    if (body->GetContactList()->contact == &contact && is_losing_a_fixture(*body)) return true;
  return is_left_over(contact);
}

Error inside_a_step() {
  return fail(Reason::Usage,
              "the world is inside a step. Call this before or after Step, not from a callback.");
}

}  // namespace

Result<> check_between_steps(b2World& world) {
  RWD_TRY(check_linked_box2d());
  RWD_TRY(check_made_by_linked_box2d(world));
  if (world.IsLocked()) return inside_a_step();
  if (!looks_like_pair_search(world)) {
    empty_pair_buffer(world);
  } else if (!has_ended_a_step_since_emptying(world)) {
    return inside_a_step();
  }
  return {};
}

Result<> check_no_edit_half_done(const b2World& world) {
  for (const b2Contact* next = world.GetContactList(); next != nullptr; next = next->GetNext()) {
    if (shows_half_done_edit(*next))
      return fail(Reason::Usage,
                  "Box2D is in the middle of DestroyFixture, SetEnabled or SetType. Call this "
                  "after that has returned, not from a listener.");
  }
  return {};
}

}  // namespace rwd
