#include "snapshot/box2d/between_steps.h"

#include "snapshot/base/fail.h"
#include "snapshot/box2d/access.h"
#include "snapshot/box2d/first_contact.h"
#include "snapshot/box2d/linked_build.h"
#include "system/machine.h"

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

}  // namespace

Result<> check_between_steps(const b2World& world) {
  RWD_TRY(check_linked_box2d());
  if (!world.IsLocked() &&
      !(may_be_finding_pairs(world) && system::will_return_to(filter_call_site())))
    return {};
  return fail(Reason::Usage,
              "the world is inside a step. Call this before or after Step, not from a callback.");
}

}  // namespace rwd
