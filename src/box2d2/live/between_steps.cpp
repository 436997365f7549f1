#include "box2d2/live/between_steps.h"

#include "base/fail.h"
#include "box2d2/live/access.h"
#include "box2d2/live/callers.h"
#include "box2d2/live/linked_build.h"

namespace rwd {
namespace {

/// Step asks the filter about new pairs before it locks the world. This is true whenever that
/// happens, but now and then also between steps, so the call stack then has to decide.
bool may_be_finding_pairs(const b2World& world) {
  const b2BroadPhase& broad_phase = world.GetContactManager().m_broadPhase;
  const int32 moves = access::m_moveCount(broad_phase);
  return access::m_newContacts(world) && moves > 0 && access::m_pairCount(broad_phase) > 0 &&
         access::m_queryProxyId(broad_phase) == access::m_moveBuffer(broad_phase)[moves - 1];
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

template <class T>
bool any_in_list(const T* next, bool (*holds)(const T&)) {
  while (next != nullptr && !holds(*next)) next = next->GetNext();
  return next != nullptr;
}

Error inside_an_edit() {
  return fail(Reason::Usage,
              "Box2D is in the middle of DestroyBody, DestroyFixture, SetEnabled or SetType. Call "
              "this after that has returned, not from a listener.");
}

}  // namespace

Result<> check_between_steps(const b2World& world) {
  RWD_TRY(check_linked_box2d());
  if (!world.IsLocked() && !(may_be_finding_pairs(world) && is_called_from_pair_search()))
    return {};
  return fail(Reason::Usage,
              "the world is inside a step. Call this before or after Step, not from a callback.");
}

Result<> check_no_edit_half_done(const b2World& world) {
  if (any_in_list(world.GetBodyList(), is_losing_a_fixture) ||
      any_in_list(world.GetContactList(), is_left_over))
    return inside_an_edit();
  return {};
}

/// DestroyBody says its first goodbye before it changes anything, so only the call stack can tell.
Result<> check_no_edit_under_way(const b2World& world) {
  if ((has_own_listener(world) || access::m_destructionListener(world) != nullptr) &&
      is_called_from_edit())
    return inside_an_edit();
  return {};
}

}  // namespace rwd
