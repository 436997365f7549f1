#include "box2d2/live/create_joint.h"

#include "box2d2/live/convert.h"

namespace rwd {
namespace {

/// Copies each field that this kind of b2*JointDef has.
template <class Def>
b2Joint* create_joint_as(b2World& world, const ObjectIds& ids, const JointDef& from) {
  Def def;
  def.bodyA = ids.bodies.find(from.body_a);
  def.bodyB = ids.bodies.find(from.body_b);
  def.collideConnected = from.collide_connected;
#define RWD_COPY(member, value) \
  if constexpr (requires { def.member; }) def.member = (value)
  RWD_COPY(localAnchorA, to_b2(from.local_anchor_a));
  RWD_COPY(localAnchorB, to_b2(from.local_anchor_b));
  RWD_COPY(localAxisA, to_b2(from.local_axis_a));
  RWD_COPY(referenceAngle, from.reference_angle);
  RWD_COPY(enableLimit, from.enable_limit);
  RWD_COPY(lowerAngle, from.lower_angle);
  RWD_COPY(upperAngle, from.upper_angle);
  RWD_COPY(lowerTranslation, from.lower_translation);
  RWD_COPY(upperTranslation, from.upper_translation);
  RWD_COPY(enableMotor, from.enable_motor);
  RWD_COPY(motorSpeed, from.motor_speed);
  RWD_COPY(maxMotorForce, from.max_motor_force);
  RWD_COPY(maxMotorTorque, from.max_motor_torque);
  RWD_COPY(stiffness, from.stiffness);
  RWD_COPY(damping, from.damping);
  RWD_COPY(length, from.length);
  RWD_COPY(minLength, from.min_length);
  RWD_COPY(maxLength, from.max_length);
  RWD_COPY(groundAnchorA, to_b2(from.ground_anchor_a));
  RWD_COPY(groundAnchorB, to_b2(from.ground_anchor_b));
  RWD_COPY(lengthA, from.length_a);
  RWD_COPY(lengthB, from.length_b);
  RWD_COPY(ratio, from.ratio);
  RWD_COPY(target, to_b2(from.grab));
  RWD_COPY(maxForce, from.max_force);
  RWD_COPY(maxTorque, from.max_torque);
  RWD_COPY(linearOffset, to_b2(from.linear_offset));
  RWD_COPY(angularOffset, from.angular_offset);
  RWD_COPY(correctionFactor, from.correction_factor);
  RWD_COPY(joint1, ids.joints.find(from.joint1));
  RWD_COPY(joint2, ids.joints.find(from.joint2));
#undef RWD_COPY
  return world.CreateJoint(&def);
}

}  // namespace

b2Joint* create_joint(b2World& world, const ObjectIds& ids, const JointDef& def) {
  switch (def.type) {
    case JointKind::Revolute:
      return create_joint_as<b2RevoluteJointDef>(world, ids, def);
    case JointKind::Prismatic:
      return create_joint_as<b2PrismaticJointDef>(world, ids, def);
    case JointKind::Distance:
      return create_joint_as<b2DistanceJointDef>(world, ids, def);
    case JointKind::Pulley:
      return create_joint_as<b2PulleyJointDef>(world, ids, def);
    case JointKind::Gear:
      return create_joint_as<b2GearJointDef>(world, ids, def);
    case JointKind::Wheel:
      return create_joint_as<b2WheelJointDef>(world, ids, def);
    case JointKind::Weld:
      return create_joint_as<b2WeldJointDef>(world, ids, def);
    case JointKind::Friction:
      return create_joint_as<b2FrictionJointDef>(world, ids, def);
    case JointKind::Motor:
      return create_joint_as<b2MotorJointDef>(world, ids, def);
    case JointKind::Mouse:
      break;
  }
  b2Joint* mouse = create_joint_as<b2MouseJointDef>(world, ids, def);
  static_cast<b2MouseJoint*>(mouse)->SetTarget(to_b2(def.target));
  return mouse;
}

}  // namespace rwd
