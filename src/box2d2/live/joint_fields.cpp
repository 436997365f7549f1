#include "box2d2/live/joint_fields.h"

#include "box2d2/live/fields.h"

namespace rwd {
namespace {

using namespace fields;

void transfer_anchors(auto io, auto& row, auto& joint) {
  io(row.local_anchor_a, m_localAnchorA(joint));
  io(row.local_anchor_b, m_localAnchorB(joint));
}

void transfer_spring(auto io, auto& row, auto& joint) {
  io(row.stiffness, m_stiffness(joint));
  io(row.damping, m_damping(joint));
}

void transfer_motor_and_limit(auto io, auto& row, auto& joint) {
  io(row.enable_motor, m_enableMotor(joint));
  io(row.motor_speed, m_motorSpeed(joint));
  io(row.motor_impulse, m_motorImpulse(joint));
  io(row.enable_limit, m_enableLimit(joint));
  io(row.lower_impulse, m_lowerImpulse(joint));
  io(row.upper_impulse, m_upperImpulse(joint));
}

void transfer_slider(auto io, auto& row, auto& joint) {
  io(row.local_x_axis, m_localXAxisA(joint));
  io(row.local_y_axis, m_localYAxisA(joint));
  io(row.lower_limit, m_lowerTranslation(joint));
  io(row.upper_limit, m_upperTranslation(joint));
}

void transfer_drag(auto io, auto& row, auto& joint) {
  io(row.max_force, m_maxForce(joint));
  io(row.max_torque, m_maxTorque(joint));
  io(row.impulse, m_linearImpulse(joint));
  io(row.angular_impulse, m_angularImpulse(joint));
}

void transfer(auto io, auto& row, b2RevoluteJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_motor_and_limit(io, row, joint);
  io(row.reference_angle, m_referenceAngle(joint));
  io(row.lower_limit, m_lowerAngle(joint));
  io(row.upper_limit, m_upperAngle(joint));
  io(row.max_torque, m_maxMotorTorque(joint));
  io(row.impulse, m_impulse(joint));
}

void transfer(auto io, auto& row, b2PrismaticJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_motor_and_limit(io, row, joint);
  transfer_slider(io, row, joint);
  io(row.reference_angle, m_referenceAngle(joint));
  io(row.max_force, m_maxMotorForce(joint));
  io(row.impulse.x, m_impulse(joint).x);
  io(row.angular_impulse, m_impulse(joint).y);
  io(row.reaction_axis, m_axis(joint));
  io(row.reaction_normal, m_perp(joint));
}

void transfer(auto io, auto& row, b2WheelJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_motor_and_limit(io, row, joint);
  transfer_slider(io, row, joint);
  transfer_spring(io, row, joint);
  io(row.max_torque, m_maxMotorTorque(joint));
  io(row.impulse.x, m_impulse(joint));
  io(row.spring_impulse, m_springImpulse(joint));
  io(row.reaction_axis, m_ax(joint));
  io(row.reaction_normal, m_ay(joint));
}

/// Distance, pulley and gear joints leave their directions uninitialised until the first solve.
/// While they carry no impulse the directions have no effect, so they are left zero.
bool is_loaded(const JointRow& row) {
  return row.impulse.x != 0 || row.lower_impulse != 0 || row.upper_impulse != 0;
}

template <class Io>
bool has_directions(Io /*io*/, const JointRow& row) {
  return std::is_same_v<Io, ToEngine> || is_loaded(row);
}

void transfer(auto io, auto& row, b2DistanceJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_spring(io, row, joint);
  io(row.length, m_length(joint));
  io(row.lower_limit, m_minLength(joint));
  io(row.upper_limit, m_maxLength(joint));
  io(row.impulse.x, m_impulse(joint));
  io(row.lower_impulse, m_lowerImpulse(joint));
  io(row.upper_impulse, m_upperImpulse(joint));
  if (has_directions(io, row)) io(row.reaction_axis, m_u(joint));
}

void transfer(auto io, auto& row, b2PulleyJoint& joint) {
  transfer_anchors(io, row, joint);
  io(row.ground_anchor_a, m_groundAnchorA(joint));
  io(row.ground_anchor_b, m_groundAnchorB(joint));
  io(row.length, m_lengthA(joint));
  io(row.length_b, m_lengthB(joint));
  io(row.ratio, m_ratio(joint));
  io(row.constant, m_constant(joint));
  io(row.impulse.x, m_impulse(joint));
  if (has_directions(io, row)) io(row.reaction_axis, m_uB(joint));
}

void transfer(auto io, auto& row, b2MouseJoint& joint) {
  transfer_spring(io, row, joint);
  io(row.local_anchor_b, m_localAnchorB(joint));
  io(row.target, m_targetA(joint));
  io(row.max_force, m_maxForce(joint));
  io(row.impulse, m_impulse(joint));
}

void transfer(auto io, auto& row, b2WeldJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_spring(io, row, joint);
  io(row.reference_angle, m_referenceAngle(joint));
  io(row.impulse.x, m_impulse(joint).x);
  io(row.impulse.y, m_impulse(joint).y);
  io(row.angular_impulse, m_impulse(joint).z);
}

void transfer(auto io, auto& row, b2FrictionJoint& joint) {
  transfer_anchors(io, row, joint);
  transfer_drag(io, row, joint);
}

void transfer(auto io, auto& row, b2MotorJoint& joint) {
  transfer_drag(io, row, joint);
  io(row.target, m_linearOffset(joint));
  io(row.reference_angle, m_angularOffset(joint));
  io(row.correction_factor, m_correctionFactor(joint));
}

void transfer(auto io, auto& row, b2GearJoint& joint) {
  transfer_anchors(io, row, joint);
  io(row.gear.local_anchor_c, m_localAnchorC(joint));
  io(row.gear.local_anchor_d, m_localAnchorD(joint));
  io(row.gear.local_axis_c, m_localAxisC(joint));
  io(row.gear.local_axis_d, m_localAxisD(joint));
  io(row.reference_angle, m_referenceAngleA(joint));
  io(row.gear.reference_angle_b, m_referenceAngleB(joint));
  io(row.ratio, m_ratio(joint));
  io(row.constant, m_constant(joint));
  io(row.impulse.x, m_impulse(joint));
  if (has_directions(io, row)) {
    io(row.reaction_axis, m_JvAC(joint));
    io(row.gear.angular_jacobian, m_JwA(joint));
  }
}

void transfer_joint(auto io, auto& row, b2Joint& joint) {
  io(row.collide_connected, m_collideConnected(joint));
  switch (row.type) {
    case JointKind::Revolute:
      return transfer(io, row, static_cast<b2RevoluteJoint&>(joint));
    case JointKind::Prismatic:
      return transfer(io, row, static_cast<b2PrismaticJoint&>(joint));
    case JointKind::Distance:
      return transfer(io, row, static_cast<b2DistanceJoint&>(joint));
    case JointKind::Pulley:
      return transfer(io, row, static_cast<b2PulleyJoint&>(joint));
    case JointKind::Mouse:
      return transfer(io, row, static_cast<b2MouseJoint&>(joint));
    case JointKind::Gear:
      return transfer(io, row, static_cast<b2GearJoint&>(joint));
    case JointKind::Wheel:
      return transfer(io, row, static_cast<b2WheelJoint&>(joint));
    case JointKind::Weld:
      return transfer(io, row, static_cast<b2WeldJoint&>(joint));
    case JointKind::Friction:
      return transfer(io, row, static_cast<b2FrictionJoint&>(joint));
    case JointKind::Motor:
      return transfer(io, row, static_cast<b2MotorJoint&>(joint));
  }
}

}  // namespace

void read_joint(JointRow& row, b2Joint& joint) {
  row.type = kind_of(joint);
  transfer_joint(FromEngine{}, row, joint);
}

void write_joint(const JointRow& row, b2Joint& joint) { transfer_joint(ToEngine{}, row, joint); }

}  // namespace rwd
