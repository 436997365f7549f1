#include <set>

#include "box2d2/live/convert.h"
#include "box2d2/world/owned_world.h"
#include "box2d2/world/world.h"

namespace rwd {
namespace {

struct FixtureCounter final : b2QueryCallback, b2RayCastCallback {
  bool ReportFixture(b2Fixture* /*fixture*/) override {
    ++count;
    return true;
  }

  float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float /*fraction*/) override {
    ++count;
    return 1;
  }

  int count = 0;
};

}  // namespace

const b2World& World::box2d() const { return owned_->world; }
const ObjectIds& World::ids() const { return owned_->ids; }

Census World::census() const {
  return {static_cast<Id>(poses_.size()), static_cast<Id>(owned_->ids.joints.size())};
}

int World::touching_contacts() const {
  int count = 0;
  for (b2Contact* contact = owned_->world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    count += contact->IsTouching() ? 1 : 0;
  }
  return count;
}

bool World::is_static(Id body) const {
  return owned_->ids.bodies.find(body)->GetType() == b2_staticBody &&
         !find_id(poses_, body)->frozen;
}

bool World::is_dynamic(Id body) const {
  return owned_->ids.bodies.find(body)->GetType() == b2_dynamicBody;
}

std::vector<Id> World::bodies_touching(Id body) const {
  std::set<Id> others;
  for (const b2ContactEdge* edge = owned_->ids.bodies.find(body)->GetContactList(); edge != nullptr;
       edge = edge->next) {
    if (edge->contact->IsTouching()) others.insert(owned_->ids.bodies.id_of(edge->other).value());
  }
  return {others.begin(), others.end()};
}

std::vector<Figures::Reaction> World::reactions(float inverse_time_step) const {
  std::vector<Figures::Reaction> all;
  for (const auto& [id, joint] : owned_->ids.joints.entries())
    all.push_back({from_b2(joint->GetReactionForce(inverse_time_step)),
                   joint->GetReactionTorque(inverse_time_step)});
  return all;
}

std::vector<Figures::Contact> World::contact_points() const {
  std::vector<Figures::Contact> points;
  for (b2Contact* contact = owned_->world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    if (!contact->IsTouching()) continue;
    const Id a = owned_->ids.bodies.id_of(contact->GetFixtureA()->GetBody()).value();
    const Id b = owned_->ids.bodies.id_of(contact->GetFixtureB()->GetBody()).value();
    const b2Manifold& local = *contact->GetManifold();
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    if (local.pointCount == 0) points.push_back({a, b});
    for (int32 i = 0; i < local.pointCount; ++i)
      points.push_back({a, b, from_b2(manifold.points[i]), local.points[i].normalImpulse});
  }
  return points;
}

int World::count_in_box(Bounds box) const {
  FixtureCounter counter;
  owned_->world.QueryAABB(&counter, {to_b2(box.lower), to_b2(box.upper)});
  return counter.count;
}

int World::count_on_ray(Vec2 from, Vec2 to) const {
  FixtureCounter counter;
  // Box2D asserts on a ray with no length.
  if (b2DistanceSquared(to_b2(from), to_b2(to)) > 0)
    owned_->world.RayCast(&counter, to_b2(from), to_b2(to));
  return counter.count;
}

}  // namespace rwd
