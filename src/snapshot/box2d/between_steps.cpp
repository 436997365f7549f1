#include "snapshot/box2d/between_steps.h"

#include <algorithm>
#include <array>

#include <dlfcn.h>
#include <execinfo.h>

#include "snapshot/base/fail.h"
#include "snapshot/box2d/access.h"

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

bool is_called_from_add_pair() {
  std::array<void*, 128> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  return std::any_of(frames.begin(), frames.begin() + depth, [](const void* address) {
    Dl_info info{};
    return dladdr(address, &info) != 0 && info.dli_sname != nullptr &&
           std::string_view(info.dli_sname).starts_with("_ZN16b2ContactManager7AddPair");
  });
}

}  // namespace

Result<> check_between_steps(const b2World& world) {
  if (!world.IsLocked() && !(may_be_finding_pairs(world) && is_called_from_add_pair())) return {};
  return fail(Reason::Usage,
              "the world is inside a step. Call this before or after Step, not from a callback.");
}

}  // namespace rwd
