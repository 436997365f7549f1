#include <set>

#include "box2d2/world/owned_world.h"
#include "box2d2/world/world.h"
#include "box2d2/live/convert.h"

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

std::vector<Id> World::bodies_touching(Id body) const {
  std::set<Id> others;
  for (const b2ContactEdge* edge = owned_->ids.bodies.find(body)->GetContactList(); edge != nullptr;
       edge = edge->next) {
    if (edge->contact->IsTouching()) others.insert(owned_->ids.bodies.id_of(edge->other).value());
  }
  return {others.begin(), others.end()};
}

std::vector<World::JointLine> World::joint_lines(float inverse_time_step) const {
  std::vector<JointLine> lines;
  for (const auto& [id, joint] : owned_->ids.joints.entries()) {
    std::vector points{from_b2(joint->GetAnchorA()), from_b2(joint->GetAnchorB())};
    const JointKind type = kind_of(*joint);
    if (type == JointKind::Pulley) {
      const auto& pulley = static_cast<const b2PulleyJoint&>(*joint);
      points.insert(points.begin() + 1,
                    {from_b2(pulley.GetGroundAnchorA()), from_b2(pulley.GetGroundAnchorB())});
    } else if (type == JointKind::Motor) {
      points[0] = from_b2(joint->GetBodyA()->GetWorldPoint(
          static_cast<const b2MotorJoint&>(*joint).GetLinearOffset()));
    } else if (type != JointKind::Distance && type != JointKind::Mouse) {
      // Draw no line to a static body's origin, which may be far from the joint.
      if (joint->GetBodyA()->GetType() != b2_staticBody)
        points.insert(points.begin(), from_b2(joint->GetBodyA()->GetPosition()));
      if (joint->GetBodyB()->GetType() != b2_staticBody)
        points.push_back(from_b2(joint->GetBodyB()->GetPosition()));
    }
    lines.push_back({std::move(points), from_b2(joint->GetReactionForce(inverse_time_step)),
                     joint->GetReactionTorque(inverse_time_step)});
  }
  return lines;
}

std::vector<World::ContactPoint> World::contact_points() const {
  std::vector<ContactPoint> points;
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

std::optional<Id> World::pick(Vec2 point) const {
  std::optional<Id> nearest;
  float reach = 0.75F;
  for (const Pose& pose : poses_) {
    if (!pose.frozen && owned_->ids.bodies.find(pose.id)->GetType() != b2_dynamicBody) continue;
    const float distance = b2Distance(to_b2(point), to_b2(pose.position));
    if (distance < reach || (distance == reach && !nearest)) {
      nearest = pose.id;
      reach = distance;
    }
  }
  return nearest;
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
