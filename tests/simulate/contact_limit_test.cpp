#include "box2d2/world/contact_limit.h"

#include "base/limits.h"
#include "box2d2/world/owned_world.h"

#include "support/support.h"

namespace rwd::test {
namespace {

using testing::StartsWith;

TEST(ContactLimit, CountsTheContactsThatHaveGatheredOverTime) {
  OwnedWorld owned;
  // A million real ones would take seconds to make.
  auto& manager = const_cast<b2ContactManager&>(owned.world.GetContactManager());
  manager.m_contactCount = limits::contacts;
  EXPECT_EQ(outcome(check_contact_limit(owned.world, owned.ids)), "ok");
  ++manager.m_contactCount;
  EXPECT_THAT(outcome(check_contact_limit(owned.world, owned.ids)), StartsWith("limit"));
}

}  // namespace
}  // namespace rwd::test
