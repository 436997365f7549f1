#include "simulate/world/contact_limit.h"

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/box2d/access.h"
#include "snapshot/box2d/contact_lookup.h"

namespace rwd {
namespace {

/// Counts the pairs that the broad phase is about to find, and stops at a limit.
class PairCount {
 public:
  explicit PairCount(const b2World& world)
      : world_(world), tree_(access::m_tree(world.GetContactManager().m_broadPhase)) {}

  void add_pairs_of(int32 proxy) {
    proxy_ = proxy;
    tree_.Query(this, tree_.GetFatAABB(proxy));
  }

  // NOLINTNEXTLINE(readability-identifier-naming)
  bool QueryCallback(int32 other) {
    if (other == proxy_) return true;
    // If both proxies have moved, each will find the other, so each time counts as half a pair.
    const std::size_t halves = tree_.WasMoved(other) ? 1 : 2;
    half_overlaps_ += halves;
    if (may_collide(fixture_of(proxy_), fixture_of(other))) half_contacts_ += halves;
    return !has_too_many_contacts() && !has_too_many_overlaps();
  }

  [[nodiscard]] b2Fixture& fixture_of(int32 proxy) const {
    return *access::proxy_at(world_, proxy)->fixture;
  }
  [[nodiscard]] bool has_too_many_contacts() const { return half_contacts_ / 2 > limits::contacts; }
  [[nodiscard]] bool has_too_many_overlaps() const {
    return half_overlaps_ / 2 > limits::new_overlaps;
  }

 private:
  static bool may_collide(b2Fixture& a, b2Fixture& b) {
    return a.GetBody() != b.GetBody() &&
           (a.GetBody()->GetType() == b2_dynamicBody || b.GetBody()->GetType() == b2_dynamicBody) &&
           b2ContactFilter().ShouldCollide(&a, &b);
  }

  const b2World& world_;
  const b2DynamicTree& tree_;
  int32 proxy_ = b2BroadPhase::e_nullProxy;
  std::size_t half_overlaps_ = 0;
  std::size_t half_contacts_ = 0;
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
  PairCount pairs(world);
  for (const int32 proxy : moved) {
    if (proxy == b2BroadPhase::e_nullProxy) continue;
    pairs.add_pairs_of(proxy);
    const bool contacts = pairs.has_too_many_contacts();
    if (!contacts && !pairs.has_too_many_overlaps()) continue;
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
