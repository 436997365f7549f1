#pragma once

// The one door to Box2D's private members: `m_xf(body)` is `body.m_xf`. Access is not checked in
// the arguments of an explicit instantiation, so this is standard C++ on the stock library.
// MSVC follows that rule for data members only, so nothing else is reached that way.

#include "box2d2/live/engine.h"

namespace rwd::access {

// An explicit instantiation may appear only once in a program, so each file gets its own.
namespace {

template <class Key, auto value>
struct Expose {
  [[maybe_unused]] friend constexpr auto exposed(Key /*key*/) { return value; }
};

#define RWD_MEMBER(Class, member)                             \
  struct Class##_##member {                                   \
    friend constexpr auto exposed(Class##_##member);          \
  };                                                          \
  template struct Expose<Class##_##member, &Class::member>;   \
  [[maybe_unused]] inline auto& member(Class& object) {       \
    return object.*exposed(Class##_##member{});               \
  }                                                           \
  [[maybe_unused]] inline auto& member(const Class& object) { \
    return object.*exposed(Class##_##member{});               \
  }                                                           \
  static_assert(true)

RWD_MEMBER(b2World, m_contactManager);
RWD_MEMBER(b2World, m_stackAllocator);
RWD_MEMBER(b2World, m_bodyList);
RWD_MEMBER(b2World, m_jointList);
RWD_MEMBER(b2World, m_gravity);
RWD_MEMBER(b2World, m_allowSleep);
RWD_MEMBER(b2World, m_destructionListener);
RWD_MEMBER(b2World, m_inv_dt0);
RWD_MEMBER(b2World, m_newContacts);
RWD_MEMBER(b2World, m_clearForces);
RWD_MEMBER(b2World, m_warmStarting);
RWD_MEMBER(b2World, m_continuousPhysics);
RWD_MEMBER(b2World, m_subStepping);
RWD_MEMBER(b2World, m_stepComplete);
RWD_MEMBER(b2World, m_profile);

RWD_MEMBER(b2StackAllocator, m_entries);
RWD_MEMBER(b2StackAllocator, m_entryCount);
RWD_MEMBER(b2StackAllocator, m_maxAllocation);

RWD_MEMBER(b2BroadPhase, m_tree);
RWD_MEMBER(b2BroadPhase, m_proxyCount);
RWD_MEMBER(b2BroadPhase, m_moveBuffer);
RWD_MEMBER(b2BroadPhase, m_moveCapacity);
RWD_MEMBER(b2BroadPhase, m_moveCount);
RWD_MEMBER(b2BroadPhase, m_pairBuffer);
RWD_MEMBER(b2BroadPhase, m_pairCount);
RWD_MEMBER(b2BroadPhase, m_queryProxyId);

RWD_MEMBER(b2DynamicTree, m_root);
RWD_MEMBER(b2DynamicTree, m_nodes);
RWD_MEMBER(b2DynamicTree, m_nodeCount);
RWD_MEMBER(b2DynamicTree, m_nodeCapacity);
RWD_MEMBER(b2DynamicTree, m_freeList);
RWD_MEMBER(b2DynamicTree, m_insertionCount);

RWD_MEMBER(b2Body, m_type);
RWD_MEMBER(b2Body, m_flags);
RWD_MEMBER(b2Body, m_islandIndex);
RWD_MEMBER(b2Body, m_xf);
RWD_MEMBER(b2Body, m_sweep);
RWD_MEMBER(b2Body, m_linearVelocity);
RWD_MEMBER(b2Body, m_angularVelocity);
RWD_MEMBER(b2Body, m_force);
RWD_MEMBER(b2Body, m_torque);
RWD_MEMBER(b2Body, m_prev);
RWD_MEMBER(b2Body, m_next);
RWD_MEMBER(b2Body, m_fixtureList);
RWD_MEMBER(b2Body, m_fixtureCount);
RWD_MEMBER(b2Body, m_jointList);
RWD_MEMBER(b2Body, m_contactList);
RWD_MEMBER(b2Body, m_mass);
RWD_MEMBER(b2Body, m_invMass);
RWD_MEMBER(b2Body, m_I);
RWD_MEMBER(b2Body, m_invI);
RWD_MEMBER(b2Body, m_linearDamping);
RWD_MEMBER(b2Body, m_angularDamping);
RWD_MEMBER(b2Body, m_gravityScale);
RWD_MEMBER(b2Body, m_sleepTime);
RWD_MEMBER(b2Body, m_userData);

RWD_MEMBER(b2Fixture, m_density);
RWD_MEMBER(b2Fixture, m_next);
RWD_MEMBER(b2Fixture, m_friction);
RWD_MEMBER(b2Fixture, m_restitution);
RWD_MEMBER(b2Fixture, m_restitutionThreshold);
RWD_MEMBER(b2Fixture, m_proxies);
RWD_MEMBER(b2Fixture, m_proxyCount);
RWD_MEMBER(b2Fixture, m_filter);
RWD_MEMBER(b2Fixture, m_isSensor);
RWD_MEMBER(b2Fixture, m_userData);

RWD_MEMBER(b2Contact, m_flags);
RWD_MEMBER(b2Contact, m_prev);
RWD_MEMBER(b2Contact, m_next);
RWD_MEMBER(b2Contact, m_nodeA);
RWD_MEMBER(b2Contact, m_nodeB);
RWD_MEMBER(b2Contact, m_manifold);
RWD_MEMBER(b2Contact, m_toiCount);
RWD_MEMBER(b2Contact, m_toi);
RWD_MEMBER(b2Contact, m_friction);
RWD_MEMBER(b2Contact, m_restitution);
RWD_MEMBER(b2Contact, m_restitutionThreshold);
RWD_MEMBER(b2Contact, m_tangentSpeed);

RWD_MEMBER(b2Joint, m_prev);
RWD_MEMBER(b2Joint, m_next);
RWD_MEMBER(b2Joint, m_edgeA);
RWD_MEMBER(b2Joint, m_edgeB);
RWD_MEMBER(b2Joint, m_index);
RWD_MEMBER(b2Joint, m_collideConnected);
RWD_MEMBER(b2Joint, m_userData);

RWD_MEMBER(b2RevoluteJoint, m_localAnchorA);
RWD_MEMBER(b2RevoluteJoint, m_localAnchorB);
RWD_MEMBER(b2RevoluteJoint, m_referenceAngle);
RWD_MEMBER(b2RevoluteJoint, m_enableLimit);
RWD_MEMBER(b2RevoluteJoint, m_lowerAngle);
RWD_MEMBER(b2RevoluteJoint, m_upperAngle);
RWD_MEMBER(b2RevoluteJoint, m_enableMotor);
RWD_MEMBER(b2RevoluteJoint, m_motorSpeed);
RWD_MEMBER(b2RevoluteJoint, m_maxMotorTorque);
RWD_MEMBER(b2RevoluteJoint, m_impulse);
RWD_MEMBER(b2RevoluteJoint, m_motorImpulse);
RWD_MEMBER(b2RevoluteJoint, m_lowerImpulse);
RWD_MEMBER(b2RevoluteJoint, m_upperImpulse);

RWD_MEMBER(b2PrismaticJoint, m_localAnchorA);
RWD_MEMBER(b2PrismaticJoint, m_localAnchorB);
RWD_MEMBER(b2PrismaticJoint, m_localXAxisA);
RWD_MEMBER(b2PrismaticJoint, m_localYAxisA);
RWD_MEMBER(b2PrismaticJoint, m_referenceAngle);
RWD_MEMBER(b2PrismaticJoint, m_enableLimit);
RWD_MEMBER(b2PrismaticJoint, m_lowerTranslation);
RWD_MEMBER(b2PrismaticJoint, m_upperTranslation);
RWD_MEMBER(b2PrismaticJoint, m_enableMotor);
RWD_MEMBER(b2PrismaticJoint, m_motorSpeed);
RWD_MEMBER(b2PrismaticJoint, m_maxMotorForce);
RWD_MEMBER(b2PrismaticJoint, m_impulse);
RWD_MEMBER(b2PrismaticJoint, m_motorImpulse);
RWD_MEMBER(b2PrismaticJoint, m_lowerImpulse);
RWD_MEMBER(b2PrismaticJoint, m_upperImpulse);
RWD_MEMBER(b2PrismaticJoint, m_axis);
RWD_MEMBER(b2PrismaticJoint, m_perp);

RWD_MEMBER(b2WheelJoint, m_localAnchorA);
RWD_MEMBER(b2WheelJoint, m_localAnchorB);
RWD_MEMBER(b2WheelJoint, m_localXAxisA);
RWD_MEMBER(b2WheelJoint, m_localYAxisA);
RWD_MEMBER(b2WheelJoint, m_enableLimit);
RWD_MEMBER(b2WheelJoint, m_lowerTranslation);
RWD_MEMBER(b2WheelJoint, m_upperTranslation);
RWD_MEMBER(b2WheelJoint, m_enableMotor);
RWD_MEMBER(b2WheelJoint, m_motorSpeed);
RWD_MEMBER(b2WheelJoint, m_maxMotorTorque);
RWD_MEMBER(b2WheelJoint, m_stiffness);
RWD_MEMBER(b2WheelJoint, m_damping);
RWD_MEMBER(b2WheelJoint, m_impulse);
RWD_MEMBER(b2WheelJoint, m_motorImpulse);
RWD_MEMBER(b2WheelJoint, m_springImpulse);
RWD_MEMBER(b2WheelJoint, m_lowerImpulse);
RWD_MEMBER(b2WheelJoint, m_upperImpulse);
RWD_MEMBER(b2WheelJoint, m_ax);
RWD_MEMBER(b2WheelJoint, m_ay);

RWD_MEMBER(b2DistanceJoint, m_localAnchorA);
RWD_MEMBER(b2DistanceJoint, m_localAnchorB);
RWD_MEMBER(b2DistanceJoint, m_length);
RWD_MEMBER(b2DistanceJoint, m_minLength);
RWD_MEMBER(b2DistanceJoint, m_maxLength);
RWD_MEMBER(b2DistanceJoint, m_stiffness);
RWD_MEMBER(b2DistanceJoint, m_damping);
RWD_MEMBER(b2DistanceJoint, m_impulse);
RWD_MEMBER(b2DistanceJoint, m_lowerImpulse);
RWD_MEMBER(b2DistanceJoint, m_upperImpulse);
RWD_MEMBER(b2DistanceJoint, m_u);

RWD_MEMBER(b2PulleyJoint, m_localAnchorA);
RWD_MEMBER(b2PulleyJoint, m_localAnchorB);
RWD_MEMBER(b2PulleyJoint, m_groundAnchorA);
RWD_MEMBER(b2PulleyJoint, m_groundAnchorB);
RWD_MEMBER(b2PulleyJoint, m_lengthA);
RWD_MEMBER(b2PulleyJoint, m_lengthB);
RWD_MEMBER(b2PulleyJoint, m_ratio);
RWD_MEMBER(b2PulleyJoint, m_constant);
RWD_MEMBER(b2PulleyJoint, m_impulse);
RWD_MEMBER(b2PulleyJoint, m_uB);

RWD_MEMBER(b2MouseJoint, m_localAnchorB);
RWD_MEMBER(b2MouseJoint, m_targetA);
RWD_MEMBER(b2MouseJoint, m_stiffness);
RWD_MEMBER(b2MouseJoint, m_damping);
RWD_MEMBER(b2MouseJoint, m_maxForce);
RWD_MEMBER(b2MouseJoint, m_impulse);

RWD_MEMBER(b2WeldJoint, m_localAnchorA);
RWD_MEMBER(b2WeldJoint, m_localAnchorB);
RWD_MEMBER(b2WeldJoint, m_referenceAngle);
RWD_MEMBER(b2WeldJoint, m_stiffness);
RWD_MEMBER(b2WeldJoint, m_damping);
RWD_MEMBER(b2WeldJoint, m_impulse);

RWD_MEMBER(b2FrictionJoint, m_localAnchorA);
RWD_MEMBER(b2FrictionJoint, m_localAnchorB);
RWD_MEMBER(b2FrictionJoint, m_maxForce);
RWD_MEMBER(b2FrictionJoint, m_maxTorque);
RWD_MEMBER(b2FrictionJoint, m_linearImpulse);
RWD_MEMBER(b2FrictionJoint, m_angularImpulse);

RWD_MEMBER(b2MotorJoint, m_linearOffset);
RWD_MEMBER(b2MotorJoint, m_angularOffset);
RWD_MEMBER(b2MotorJoint, m_maxForce);
RWD_MEMBER(b2MotorJoint, m_maxTorque);
RWD_MEMBER(b2MotorJoint, m_correctionFactor);
RWD_MEMBER(b2MotorJoint, m_linearImpulse);
RWD_MEMBER(b2MotorJoint, m_angularImpulse);

RWD_MEMBER(b2GearJoint, m_joint1);
RWD_MEMBER(b2GearJoint, m_joint2);
RWD_MEMBER(b2GearJoint, m_typeA);
RWD_MEMBER(b2GearJoint, m_typeB);
RWD_MEMBER(b2GearJoint, m_bodyC);
RWD_MEMBER(b2GearJoint, m_bodyD);
RWD_MEMBER(b2GearJoint, m_localAnchorA);
RWD_MEMBER(b2GearJoint, m_localAnchorB);
RWD_MEMBER(b2GearJoint, m_localAnchorC);
RWD_MEMBER(b2GearJoint, m_localAnchorD);
RWD_MEMBER(b2GearJoint, m_localAxisC);
RWD_MEMBER(b2GearJoint, m_localAxisD);
RWD_MEMBER(b2GearJoint, m_referenceAngleA);
RWD_MEMBER(b2GearJoint, m_referenceAngleB);
RWD_MEMBER(b2GearJoint, m_ratio);
RWD_MEMBER(b2GearJoint, m_constant);
RWD_MEMBER(b2GearJoint, m_impulse);
RWD_MEMBER(b2GearJoint, m_JvAC);
RWD_MEMBER(b2GearJoint, m_JwA);

#undef RWD_MEMBER

// b2Body's flags are private. linked_build.cpp checks these values.
constexpr uint32 body_awake = 0x02;
constexpr uint32 body_may_sleep = 0x04;
constexpr uint32 body_bullet = 0x08;
constexpr uint32 body_fixed_rotation = 0x10;
constexpr uint32 body_enabled = 0x20;

/// Box2D clears these bits of a new body's flags and never looks at them.
constexpr uint16 body_spare_flags = 0xff00;

// What is protected can be named through a derived class. No object of these is ever made.

struct OpenContact : b2Contact {
  using b2Contact::Create;
  static constexpr uint32 touching = e_touchingFlag;
  static constexpr uint32 enabled = e_enabledFlag;
  static constexpr uint32 refilter = e_filterFlag;
  static constexpr uint32 has_toi = e_toiFlag;
};

struct OpenJoint : b2Joint {
  using b2Joint::Create;
};

}  // namespace
}  // namespace rwd::access
