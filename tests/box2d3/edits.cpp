#include "box2d3/edits.h"

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace rwd::test {
namespace {

/// The setters of one kind of object, by what they take.
template <class Id>
struct Setters {
  std::vector<void (*)(Id, bool)> flags;
  std::vector<void (*)(Id, float)> fractions;  ///< From 0 to 1.
  std::vector<void (*)(Id, float)> amounts;    ///< From 1 to 9.
  std::vector<std::function<void()>> others{};

  void call_one(Id id, const Dice& dice) const {
    std::vector calls = others;
    for (const auto set : flags) calls.emplace_back([=] { set(id, dice.flag || dice.a < 0.4F); });
    for (const auto set : fractions) calls.emplace_back([=] { set(id, dice.a); });
    for (const auto set : amounts) calls.emplace_back([=] { set(id, 1 + 8 * dice.a); });
    if (!calls.empty()) dice.pick(calls)();
  }
};

b2Circle circle_of(const Dice& dice) { return {0.2F * dice.vector, 0.2F + 0.4F * dice.a}; }
b2Capsule capsule_of(const Dice& dice) {
  return {{-0.2F - 0.4F * dice.a, 0}, {0.3F, 0.2F * dice.b}, 0.25F};
}
b2Segment segment_of(const Dice& dice) { return {{-0.5F - dice.a, 0}, {0.5F, dice.b}}; }

b2Polygon polygon_of(const Dice& dice) {
  std::array<b2Vec2, 8> points{};
  const int count = 3 + static_cast<int>(6 * dice.b);
  for (int i = 0; i < count; ++i) {
    const b2Rot turn = b2MakeRot(2 * B2_PI * static_cast<float>(i) / static_cast<float>(count));
    points.at(i) = b2RotateVector(turn, {0.3F + 0.4F * dice.a, 0});
  }
  const b2Hull hull = b2ComputeHull(points.data(), count);
  return b2MakePolygon(&hull, dice.flag ? 0.1F : 0);
}

/// The joint starts at rest. One that starts torn apart can make Box2D explode.
template <class Def>
Def between(b2BodyId a, b2BodyId b, Def def, const Dice& dice) {
  def.bodyIdA = a;
  def.bodyIdB = b;
  if constexpr (requires { def.length; }) {
    def.length = 0.1F + b2Distance(b2Body_GetPosition(a), b2Body_GetPosition(b));
  } else if constexpr (requires { def.localAnchorA; }) {
    const b2Vec2 anchor = b2Lerp(b2Body_GetPosition(a), b2Body_GetPosition(b), dice.a);
    def.localAnchorA = b2Body_GetLocalPoint(a, anchor);
    def.localAnchorB = b2Body_GetLocalPoint(b, anchor);
  }
  if constexpr (requires { def.referenceAngle; })
    def.referenceAngle = b2RelativeAngle(b2Body_GetRotation(b), b2Body_GetRotation(a));
  if constexpr (requires { def.collideConnected; }) def.collideConnected = dice.flag;
  if constexpr (requires { def.target; }) def.target = b2Body_GetPosition(b);
  return def;
}

template <class Def>
b2JointId create(b2JointId (*make)(b2WorldId, const Def*), const Def& def) {
  return make(b2Body_GetWorld(def.bodyIdA), &def);
}

Setters<b2JointId> setters_of(b2JointId joint, const Dice& dice) {
  switch (b2Joint_GetType(joint)) {
    case b2_distanceJoint:
      return {
          {b2DistanceJoint_EnableSpring, b2DistanceJoint_EnableLimit, b2DistanceJoint_EnableMotor},
          {b2DistanceJoint_SetSpringDampingRatio, b2DistanceJoint_SetMotorSpeed},
          {b2DistanceJoint_SetSpringHertz, b2DistanceJoint_SetMaxMotorForce},
          {[=] { b2DistanceJoint_SetLength(joint, 1 + dice.a); },
           [=] { b2DistanceJoint_SetLengthRange(joint, 0.5F + dice.a, 2 + dice.b); }}};
    case b2_motorJoint:
      return {{},
              {b2MotorJoint_SetAngularOffset, b2MotorJoint_SetCorrectionFactor},
              {b2MotorJoint_SetMaxForce, b2MotorJoint_SetMaxTorque},
              {[=] { b2MotorJoint_SetLinearOffset(joint, dice.vector); }}};
    case b2_mouseJoint:
      return {{},
              {b2MouseJoint_SetSpringDampingRatio},
              {b2MouseJoint_SetSpringHertz, b2MouseJoint_SetMaxForce},
              {[=] { b2MouseJoint_SetTarget(joint, dice.place()); }}};
    case b2_prismaticJoint:
      return {{b2PrismaticJoint_EnableSpring, b2PrismaticJoint_EnableLimit,
               b2PrismaticJoint_EnableMotor},
              {b2PrismaticJoint_SetSpringDampingRatio, b2PrismaticJoint_SetMotorSpeed},
              {b2PrismaticJoint_SetSpringHertz, b2PrismaticJoint_SetMaxMotorForce},
              {[=] { b2PrismaticJoint_SetLimits(joint, -dice.a, dice.b); }}};
    case b2_revoluteJoint:
      return {
          {b2RevoluteJoint_EnableSpring, b2RevoluteJoint_EnableLimit, b2RevoluteJoint_EnableMotor},
          {b2RevoluteJoint_SetSpringDampingRatio, b2RevoluteJoint_SetMotorSpeed},
          {b2RevoluteJoint_SetSpringHertz, b2RevoluteJoint_SetMaxMotorTorque},
          {[=] { b2RevoluteJoint_SetLimits(joint, -dice.a, dice.b); }}};
    case b2_weldJoint:
      return {{},
              {b2WeldJoint_SetLinearDampingRatio, b2WeldJoint_SetAngularDampingRatio},
              {b2WeldJoint_SetLinearHertz, b2WeldJoint_SetAngularHertz}};
    case b2_wheelJoint:
      return {{b2WheelJoint_EnableSpring, b2WheelJoint_EnableLimit, b2WheelJoint_EnableMotor},
              {b2WheelJoint_SetSpringDampingRatio, b2WheelJoint_SetMotorSpeed},
              {b2WheelJoint_SetSpringHertz, b2WheelJoint_SetMaxMotorTorque},
              {[=] { b2WheelJoint_SetLimits(joint, -dice.a, dice.b); }}};
    default:
      return {};
  }
}

/// Box2D leaves its arrays if such a joint pulls a static body.
bool has_mouse_joint(b2BodyId body) {
  std::vector<b2JointId> joints(b2Body_GetJointCount(body));
  b2Body_GetJoints(body, joints.data(), static_cast<int>(joints.size()));
  return std::ranges::count(joints, b2_mouseJoint, b2Joint_GetType) > 0;
}

/// Those that only one of the two releases has. In a template, a call that is not made need not
/// exist.
template <class Id, class Def = b2RevoluteJointDef>
void edit_by_release(Id joint, const Dice& dice) {
  const b2JointType type = b2Joint_GetType(joint);
  if constexpr (requires(Def def) { def.targetAngle; }) {
    if (type == b2_revoluteJoint) b2RevoluteJoint_SetTargetAngle(joint, dice.a);
    if (type == b2_prismaticJoint) b2PrismaticJoint_SetTargetTranslation(joint, dice.a);
    b2Joint_SetConstraintTuning(joint, 20 + 40 * dice.a, 1 + dice.b);
    b2Joint_SetLocalAnchorB(joint, b2Joint_GetLocalAnchorB(joint) + 0.1F * dice.vector);
    b2Joint_SetReferenceAngle(joint, b2Joint_GetReferenceAngle(joint) + 0.1F * dice.b);
  } else {
    if (type == b2_weldJoint)
      b2WeldJoint_SetReferenceAngle(joint, b2WeldJoint_GetReferenceAngle(joint) + 0.1F * dice.b);
    b2World_SetJointTuning(b2Joint_GetWorld(joint), 20 + 40 * dice.a, 1 + dice.b);
  }
}

}  // namespace

b2BodyId make_body(b2WorldId world, const Dice& dice) {
  b2BodyDef def = b2DefaultBodyDef();
  def.type = dice.b < 0.1F ? b2_staticBody : dice.b < 0.15F ? b2_kinematicBody : b2_dynamicBody;
  def.position = dice.place();
  def.rotation = b2MakeRot(dice.a);
  def.isAwake = dice.number % 9 != 0;
  def.isEnabled = dice.number % 23 != 0;
  def.isBullet = dice.number % 7 == 0;
  def.allowFastRotation = dice.flag;
  def.sleepThreshold = dice.a;
  if (def.isBullet && def.type == b2_dynamicBody) def.linearVelocity = 40 * dice.vector;
  return b2CreateBody(world, &def);
}

b2ShapeId make_shape(b2BodyId body, const Dice& dice) {
  b2ShapeDef def = b2DefaultShapeDef();
  def.isSensor = dice.number % 7 == 0;
  def.enableSensorEvents = def.enableContactEvents = def.enableHitEvents = dice.number % 11 != 0;
  def.material.rollingResistance = dice.flag ? 0.1F : 0;
  def.material.tangentSpeed = dice.number % 13 == 0 ? 1 : 0;
  if (const b2Circle circle = circle_of(dice); dice.number % 10 < 3)
    return b2CreateCircleShape(body, &def, &circle);
  if (const b2Capsule capsule = capsule_of(dice); dice.number % 10 < 5)
    return b2CreateCapsuleShape(body, &def, &capsule);
  if (const b2Segment segment = segment_of(dice); dice.number % 10 < 6)
    return b2CreateSegmentShape(body, &def, &segment);
  const b2Polygon polygon = polygon_of(dice);
  return b2CreatePolygonShape(body, &def, &polygon);
}

b2ChainId make_chain(b2BodyId body, const Dice& dice) {
  const std::array<b2Vec2, 5> points{{{2, 0}, {1, dice.a}, {0, 1 + dice.b}, {-1, 0.5F}, {-2, 0}}};
  std::array<b2SurfaceMaterial, 5> materials{};
  materials.fill(b2DefaultSurfaceMaterial());
  materials[1].friction = dice.a;
  b2ChainDef def = b2DefaultChainDef();
  def.points = points.data();
  def.count = points.size();
  def.materials = materials.data();
  def.materialCount = dice.b < 0.5F ? 1 : materials.size();
  def.isLoop = dice.flag;
  return b2CreateChain(body, &def);
}

b2JointId make_joint(b2BodyId a, b2BodyId b, const Dice& dice) {
  // Box2D's own validation trips over a joint that is made on a sleeping body.
  b2Body_SetAwake(a, true);
  b2Body_SetAwake(b, true);
  const std::function<b2JointId()> kinds[]{
      [&] {
        return create(b2CreateDistanceJoint, between(a, b, b2DefaultDistanceJointDef(), dice));
      },
      [&] { return create(b2CreateFilterJoint, between(a, b, b2DefaultFilterJointDef(), dice)); },
      [&] { return create(b2CreateMotorJoint, between(a, b, b2DefaultMotorJointDef(), dice)); },
      [&] {
        return create(b2CreatePrismaticJoint, between(a, b, b2DefaultPrismaticJointDef(), dice));
      },
      [&] {
        return create(b2CreateRevoluteJoint, between(a, b, b2DefaultRevoluteJointDef(), dice));
      },
      [&] { return create(b2CreateWeldJoint, between(a, b, b2DefaultWeldJointDef(), dice)); },
      [&] { return create(b2CreateWheelJoint, between(a, b, b2DefaultWheelJointDef(), dice)); },
      [&] { return create(b2CreateMouseJoint, between(a, b, b2DefaultMouseJointDef(), dice)); },
  };
  return kinds[dice.number % (b2Body_GetType(b) == b2_staticBody ? 7 : 8)]();
}

void edit(b2WorldId world, const Dice& dice) {
  b2ExplosionDef explosion = b2DefaultExplosionDef();
  explosion.position = dice.place();
  explosion.radius = explosion.impulsePerLength = 2;
  Setters<b2WorldId>{
      {b2World_EnableSleeping, b2World_EnableContinuous, b2World_EnableWarmStarting,
       b2World_EnableSpeculative},
      {b2World_SetRestitutionThreshold, b2World_SetHitEventThreshold},
      {},
      {[&] { b2World_SetGravity(world, {dice.a - 0.5F, -8 - 4 * dice.b}); },
       [&] { b2World_SetContactTuning(world, 20 + 10 * dice.a, 5 + 5 * dice.b, 2 + dice.a); },
       [&] { b2World_SetMaximumLinearSpeed(world, 30 + 30 * dice.a); },
       [&] { b2World_Explode(world, &explosion); }}}
      .call_one(world, dice);
}

void edit(b2BodyId body, const Dice& dice, bool spares_assertions) {
  const bool is_free = b2Body_GetJointCount(body) == 0;
  const bool may_change_set = is_free || !spares_assertions;
  Setters<b2BodyId>{
      {b2Body_SetAwake, b2Body_EnableSleep, b2Body_SetFixedRotation, b2Body_SetBullet,
       b2Body_EnableContactEvents, b2Body_EnableHitEvents},
      {b2Body_SetLinearDamping, b2Body_SetAngularDamping, b2Body_SetGravityScale,
       b2Body_SetSleepThreshold},
      {b2Body_SetAngularVelocity},
      {[&] {
         const bool may_be_static = dice.flag && !has_mouse_joint(body);
         if (may_change_set)
           b2Body_SetType(body, dice.a < 0.6F   ? b2_dynamicBody
                                : may_be_static ? b2_staticBody
                                                : b2_kinematicBody);
       },
       [&] {
         b2Body_SetName(body, dice.flag ? "crate\0, and Box2D copies this stale rest"
                                        : "a name that is longer than Box2D keeps");
       },
       [&] {
         b2Body_SetTransform(body,
                             is_free ? dice.place() : b2Body_GetPosition(body) + 0.1F * dice.vector,
                             is_free ? b2MakeRot(dice.a) : b2Body_GetRotation(body));
       },
       [&] { b2Body_SetLinearVelocity(body, 5 * dice.vector); },
       [&] { b2Body_ApplyForce(body, 20 * dice.vector, b2Body_GetPosition(body), dice.flag); },
       [&] { b2Body_ApplyTorque(body, dice.a, dice.flag); },
       [&] { b2Body_ApplyLinearImpulseToCenter(body, dice.vector, dice.flag); },
       [&] { b2Body_SetMassData(body, {1 + dice.a, 0.1F * dice.vector, 1 + dice.b}); },
       [&] { b2Body_ApplyMassFromShapes(body); }, [&] { b2Body_SetAwake(body, false); },
       [&] { dice.flag&& may_change_set ? b2Body_Disable(body) : b2Body_Enable(body); }}}
      .call_one(body, dice);
}

void edit(b2ShapeId shape, const Dice& dice) {
  const b2Circle circle = circle_of(dice);
  const b2Capsule capsule = capsule_of(dice);
  const b2Polygon polygon = polygon_of(dice);
  Setters<b2ShapeId>{
      {b2Shape_EnableSensorEvents, b2Shape_EnableContactEvents, b2Shape_EnableHitEvents},
      {b2Shape_SetFriction, b2Shape_SetRestitution},
      {},
      {[&] { b2Shape_SetDensity(shape, 1 + dice.a, dice.flag); },
       [&] { b2Shape_SetMaterial(shape, dice.flag ? 1 : 2); },
       [&] { b2Shape_SetFilter(shape, {dice.flag ? 1U : 2U, dice.a < 0.8F ? 3U : 1U, 0}); },
       [&] { b2Shape_SetCircle(shape, &circle); }, [&] { b2Shape_SetCapsule(shape, &capsule); },
       [&] { b2Shape_SetPolygon(shape, &polygon); }}}
      .call_one(shape, dice);
}

void edit(b2ChainId chain, const Dice& dice) {
  Setters<b2ChainId>{{}, {b2Chain_SetFriction, b2Chain_SetRestitution}, {}}.call_one(chain, dice);
}

void edit(b2JointId joint, const Dice& dice) {
  Setters<b2JointId> setters = setters_of(joint, dice);
  setters.flags.push_back(b2Joint_SetCollideConnected);
  setters.others.emplace_back([&] { b2Joint_WakeBodies(joint); });
  setters.others.emplace_back([&] { edit_by_release(joint, dice); });
  setters.call_one(joint, dice);
}

}  // namespace rwd::test
