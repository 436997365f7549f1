// Has Box2D write box2d_dump.inl for a moving world with every kind of shape and joint.

#include <array>

#include <box2d/box2d.h>

namespace {

class Fairground {
 public:
  Fairground() {
    add_scenery();
    add_loose_bodies();
    add_geared_joints();
    add_springs();
    add_other_joints();
  }

  b2World world{{0.1F, -9.81F}};

 private:
  /// A box with a ball off its centre, which is thrown at the floor.
  b2Body* add_body(b2BodyDef def = {}, b2FixtureDef fixture = {}) {
    if (def.type == b2_staticBody) def.type = b2_dynamicBody;
    def.position = {next_x_ += 2.1F, 1.7F};
    def.angle = next_x_ / 7;
    def.linearVelocity = {1.3F, -0.9F};
    def.angularVelocity = 2.3F;
    b2Body* body = world.CreateBody(&def);
    b2PolygonShape box;
    box.SetAsBox(0.5F, 0.3F, {0.1F, 0}, 0.2F);
    b2CircleShape ball;
    ball.m_radius = 0.3F;
    ball.m_p = {-0.4F, 0.2F};
    fixture.density = 1.7F;
    for (const b2Shape* shape : std::array<const b2Shape*, 2>{&box, &ball}) {
      fixture.shape = shape;
      body->CreateFixture(&fixture);
    }
    return body;
  }

  /// The bodies stand over a chain, a one-sided edge and a two-sided one, inside a loop.
  void add_scenery() {
    b2ChainShape floor;
    const std::array<b2Vec2, 3> line{{{8, 0}, {5.1F, -0.2F}, {0, 0.1F}}};
    floor.CreateChain(line.data(), 3, {9, 0}, {-1, 3});
    b2EdgeShape one_sided;
    one_sided.SetOneSided({15, 1}, {14, 0}, {8, 0}, {5.1F, -0.2F});
    b2EdgeShape two_sided;
    two_sided.SetTwoSided({14, 0}, {50, 0.3F});
    b2ChainShape room;
    const std::array<b2Vec2, 4> corners{{{-2, -2}, {-2, 9}, {55, 9}, {55, -2}}};
    room.CreateLoop(corners.data(), 4);
    for (const b2Shape* shape :
         std::array<const b2Shape*, 4>{&floor, &one_sided, &two_sided, &room})
      ground_->CreateFixture(shape, 0);
  }

  void add_loose_bodies() {
    b2BodyDef def;
    b2FixtureDef fixture;
    const auto add = [&] {
      add_body(def, fixture);
      def = {};
      fixture = {};
    };
    def.bullet = true;
    def.allowSleep = false;
    fixture.restitution = 0.7F;
    fixture.restitutionThreshold = 0.1F;
    add();
    def.linearDamping = 0.3F;
    def.angularDamping = 0.6F;
    def.gravityScale = 1.5F;
    fixture.friction = 0.9F;
    fixture.filter.categoryBits = 0x8002;
    fixture.filter.groupIndex = -3;
    add();
    def.fixedRotation = true;
    add();
    fixture.isSensor = true;
    add();
    add();
    fixture.filter.maskBits = 0xfffe;
    add();
    def.type = b2_kinematicBody;
    add();
    def.enabled = false;
    add();
    b2Body* sleeper = add_body();
    sleeper->SetTransform({1, 7}, -0.0F);
    sleeper->SetAwake(false);
  }

  /// Between the ground and a new body.
  template <class Def>
  Def pinned(auto... axis) {
    Def def;
    b2Body* body = add_body();
    def.Initialize(ground_, body, body->GetPosition() + b2Vec2(0.2F, 0.3F), axis...);
    return def;
  }

  void add_geared_joints() {
    auto revolute = pinned<b2RevoluteJointDef>();
    revolute.enableLimit = revolute.enableMotor = true;
    revolute.lowerAngle = -0.7F;
    revolute.upperAngle = 0.9F;
    revolute.motorSpeed = 1.1F;
    revolute.maxMotorTorque = 30;
    auto prismatic = pinned<b2PrismaticJointDef>(b2Vec2(0.6F, 0.8F));
    prismatic.enableLimit = prismatic.enableMotor = prismatic.collideConnected = true;
    prismatic.lowerTranslation = -0.8F;
    prismatic.upperTranslation = 0.5F;
    prismatic.motorSpeed = -0.4F;
    prismatic.maxMotorForce = 3;
    b2GearJointDef gear;
    gear.joint1 = world.CreateJoint(&revolute);
    gear.joint2 = world.CreateJoint(&prismatic);
    gear.bodyA = revolute.bodyB;
    gear.bodyB = prismatic.bodyB;
    gear.ratio = 1.3F;
    world.CreateJoint(&gear);
  }

  void add_springs() {
    const auto add = [&](auto def) {
      def.stiffness = 41.3F;
      def.damping = 0.7F;
      world.CreateJoint(&def);
    };
    auto wheel = pinned<b2WheelJointDef>(b2Vec2(0, 1));
    wheel.enableMotor = true;
    wheel.motorSpeed = 3;
    wheel.maxMotorTorque = 2;
    add(wheel);
    add(pinned<b2WeldJointDef>());
    b2DistanceJointDef distance;
    distance.bodyA = add_body();
    distance.bodyB = add_body();
    distance.localAnchorB = {0.1F, 0.2F};
    distance.length = 1.5F;
    distance.minLength = 1.4F;
    add(distance);
    b2MouseJointDef mouse;
    mouse.bodyA = ground_;
    mouse.bodyB = distance.bodyA;
    add(mouse);
  }

  void add_other_joints() {
    auto friction = pinned<b2FrictionJointDef>();
    friction.maxForce = 5;
    friction.maxTorque = 0.2F;
    world.CreateJoint(&friction);
    b2MotorJointDef motor;
    motor.Initialize(ground_, add_body());
    motor.maxForce = 50;
    motor.maxTorque = 4;
    motor.correctionFactor = 0.2F;
    world.CreateJoint(&motor);
    b2Body* left = add_body();
    b2Body* right = add_body();
    b2PulleyJointDef pulley;
    pulley.Initialize(left, right, {next_x_ - 2, 6}, {next_x_, 7}, left->GetPosition(),
                      right->GetPosition(), 1.2F);
    world.CreateJoint(&pulley);
  }

  b2BodyDef static_def_;
  b2Body* ground_ = world.CreateBody(&static_def_);
  float next_x_ = 0;
};

}  // namespace

int main() {
  Fairground fairground;
  for (int step = 0; step < 5; ++step) fairground.world.Step(1.0F / 60, 8, 3);
  fairground.world.Dump();
}
