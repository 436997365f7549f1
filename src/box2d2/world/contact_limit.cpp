#include "box2d2/world/contact_limit.h"

#include "base/fail.h"
#include "base/limits.h"
#include "box2d2/live/access.h"

namespace rwd {
namespace {

bool may_collide(b2Fixture& a, b2Fixture& b) {
  return a.GetBody() != b.GetBody() &&
         (a.GetBody()->GetType() == b2_dynamicBody || b.GetBody()->GetType() == b2_dynamicBody) &&
         b2ContactFilter().ShouldCollide(&a, &b);
}

/// Counts the pairs that the broad phase is about to find, and stops at a limit.
struct PairCount {
  // NOLINTNEXTLINE(readability-identifier-naming)
  bool QueryCallback(int32 other) {
    // Two proxies that have both moved find each other. Count them once, as Box2D does.
    if (other == proxy || (tree.WasMoved(other) && other > proxy)) return true;
    ++overlaps;
    if (may_collide(fixture_of(proxy), fixture_of(other))) ++contacts;
    return fits();
  }

  [[nodiscard]] b2Fixture& fixture_of(int32 node) const {
    return *static_cast<b2FixtureProxy*>(tree.GetUserData(node))->fixture;
  }
  [[nodiscard]] bool fits() const {
    return contacts <= limits::contacts && overlaps <= limits::new_overlaps;
  }

  const b2DynamicTree& tree;
  int32 proxy = b2BroadPhase::e_nullProxy;
  std::size_t overlaps = 0;
  std::size_t contacts = 0;
};

}  // namespace

Result<> check_contact_limit(const b2World& world, const ObjectIds& ids) {
  if (std::cmp_greater(world.GetContactCount(), limits::contacts)) {
    return fail(Reason::Limit, "the world has {} contacts; the limit is {}. Spread its bodies out.",
                world.GetContactCount(), limits::contacts);
  }
  const b2BroadPhase& broad_phase = world.GetContactManager().m_broadPhase;
  const std::span moved(access::m_moveBuffer(broad_phase), access::m_moveCount(broad_phase));
  if (moved.size() * broad_phase.GetProxyCount() <= limits::contacts) return {};
  PairCount pairs{access::m_tree(broad_phase)};
  for (const int32 proxy : moved) {
    if (proxy == b2BroadPhase::e_nullProxy) continue;
    pairs.proxy = proxy;
    pairs.tree.Query(&pairs, pairs.tree.GetFatAABB(proxy));
    if (pairs.fits()) continue;
    const bool contacts = pairs.contacts > limits::contacts;
    const b2Body* body = pairs.fixture_of(proxy).GetBody();
    const Id id = ids.bodies.id_of(body).value();
    return with_facts(
        fail(Reason::Limit,
             "too many fixtures lie on top of each other, such as body {} at [{}, {}]. The limit "
             "is {} new {} in one step. Spread them out.",
             id, body->GetPosition().x, body->GetPosition().y,
             contacts ? limits::contacts : limits::new_overlaps,
             contacts ? "contacts" : "overlaps"),
        {{"body", id}});
  }
  return {};
}

}  // namespace rwd
