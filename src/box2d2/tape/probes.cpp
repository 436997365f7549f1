#include "box2d2/tape/probes.h"

#include <array>
#include <memory>
#include <numbers>
#include <vector>

#include "base/hash.h"
#include "base/id.h"
#include "box2d2/live/contact_table.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/state/digest.h"
#include "box2d2/tape/solver_choice.h"

namespace rwd {
namespace {

b2Vec2 metres(float x, float y) { return {x * b2_lengthUnitsPerMeter, y * b2_lengthUnitsPerMeter}; }

b2PolygonShape box_of(b2Vec2 half_extents) {
  b2PolygonShape shape;
  shape.SetAsBox(half_extents.x, half_extents.y);
  return shape;
}

class Probe {
 public:
  Probe() {
    fill_contact_table();
    tag_as_internal(*world_);
  }

  /// The first body is static.
  b2Body* add(const b2Shape& shape, b2Vec2 position, float angle = 0, float spin = 0) {
    b2BodyDef def;
    def.type = bodies_.empty() ? b2_staticBody : b2_dynamicBody;
    def.position = position;
    def.angle = angle;
    def.angularVelocity = spin;
    bodies_.emplace_back(world_->CreateBody(&def))->CreateFixture(&shape, 1);
    return bodies_.back();
  }

  b2Joint* join(const b2JointDef& def) { return world_->CreateJoint(&def); }

  b2Joint* hinge(b2Body* body, b2Vec2 anchor) {
    b2RevoluteJointDef def;
    def.Initialize(bodies_[0], body, anchor);
    return join(def);
  }

  /// The chain of 48 steps.
  std::uint64_t run(float time_step) {
    const ScopedSolverChoice solver;
    std::uint64_t chain = 0;
    std::vector<Pose> poses(bodies_.size());
    for (int tick = 0; tick < 48; ++tick) {
      world_->Step(time_step, 8, 3);
      for (Id id = 0; id < poses.size(); ++id) poses[id] = pose_of(id, *bodies_[id]);
      chain = extend_chain(chain, digest_of(poses));
    }
    return chain;
  }

 private:
  std::unique_ptr<b2World> world_ = std::make_unique<b2World>(metres(0, -10));
  std::vector<b2Body*> bodies_;
};

/// glibc's sincosf for processors with FMA differs from its other one at the first three.
constexpr std::array hard_angles{17.278738F, 23.5580311F, 32.7297783F, std::numbers::pi_v<float>,
                                 1e-5F,      52707.18F,   1e22F};

std::uint64_t extend_by_rotations(std::uint64_t chain, b2Body& body) {
  const auto turn_to = [&](float angle) {
    body.SetTransform(body.GetPosition(), angle);
    chain = extend_chain(chain, hash(bytes_of(body.GetTransform().q)));
  };
  for (const float angle : hard_angles) turn_to(angle);
  for (int i = 0; i < 1024; ++i) turn_to(static_cast<float>(i) / 73);
  return chain;
}

}  // namespace

std::uint64_t run_first_probe() {
  Probe probe;
  b2CircleShape ball;
  ball.m_radius = 0.4F * b2_lengthUnitsPerMeter;
  probe.add(box_of(metres(10, 0.5F)), metres(0, 0));
  probe.add(box_of(metres(0.5F, 0.5F)), metres(0, 1.2F), 0.3F);
  probe.add(box_of(metres(0.6F, 0.3F)), metres(0.2F, 2.5F), 0, 7);
  probe.hinge(probe.add(ball, metres(2, 3)), metres(0, 3));
  return probe.run(1.0F / 60);
}

std::uint64_t run_second_probe() {
  Probe probe;
  // The second corner is all but in line with its neighbours.
  const std::array corners{metres(-1, 0), metres(0, -0.004F), metres(1, 0), metres(0.3F, 0.9F)};
  b2PolygonShape hull;
  hull.Set(corners.data(), int32{corners.size()});
  b2Body* ground = probe.add(hull, metres(0, -100));

  b2GearJointDef gear;
  gear.bodyA = probe.add(hull, metres(0, 0), 0.2F, 40);
  gear.bodyB = probe.add(hull, metres(10, 0));
  gear.joint1 = probe.hinge(gear.bodyA, metres(0, 0));
  gear.joint2 = probe.hinge(gear.bodyB, metres(9, 0));
  gear.ratio = 1.7F;
  probe.join(gear);

  b2MouseJointDef mouse;
  mouse.bodyA = ground;
  mouse.bodyB = probe.add(hull, metres(30, 0), 0, 3);
  mouse.target = metres(30.5F, 0);
  b2LinearStiffness(mouse.stiffness, mouse.damping, 2, 0.7F, mouse.bodyA, mouse.bodyB);
  mouse.maxForce = 50 * b2_lengthUnitsPerMeter * mouse.bodyB->GetMass();
  probe.join(mouse);
  // At 60 Hz the two versions damp a mouse joint alike.
  return extend_by_rotations(probe.run(1.0F / 45), *ground);
}

}  // namespace rwd
