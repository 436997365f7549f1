#include "fuzz/samples.h"

namespace rwd::fuzz {

const std::string_view sample_dump_2_4 = R"(b2Vec2 g(0, -10); m_world->SetGravity(g);
b2Body** bodies = (b2Body**)b2Alloc(3 * sizeof(b2Body*));
b2Joint** joints = (b2Joint**)b2Alloc(6 * sizeof(b2Joint*));
{ b2BodyDef bd; bd.enabled = bool(32); bodies[0] = m_world->CreateBody(&bd);
  { b2FixtureDef fd; b2ChainShape shape; b2Vec2 vs[2]; vs[0].Set(5, 0); vs[1].Set(-5, 0);
    shape.CreateChain(vs, 2); shape.m_prevVertex.Set(6, 1); bodies[0]->CreateFixture(&fd); }
  { b2FixtureDef fd; b2EdgeShape shape; shape.m_vertex2.Set(0, 4); shape.m_oneSided = bool(1);
    fd.shape = &shape; bodies[0]->CreateFixture(&fd); } }
{ b2BodyDef bd; bd.type = b2BodyType(2); bd.position.Set(1, 0.400000006); bd.bullet = bool(8);
  bodies[1] = m_world->CreateBody(&bd);
  { b2FixtureDef fd; fd.density = 1; fd.filter.maskBits = uint16(65535); b2CircleShape shape;
    shape.m_radius = 0.5; shape.m_p.Set(0, 1e-05); bodies[1]->CreateFixture(&fd); } }
{ b2BodyDef bd; bd.type = b2BodyType(2); bd.angle = -0; bodies[2] = m_world->CreateBody(&bd);
  { b2FixtureDef fd; fd.density = 2; b2PolygonShape shape; b2Vec2 vs[8]; vs[0].Set(0, 0);
    vs[1].Set(1, 0); vs[2].Set(0, 1); shape.Set(vs, 3); bodies[2]->CreateFixture(&fd); } }
{ b2RevoluteJointDef jd; jd.bodyA = bodies[0]; jd.bodyB = bodies[1]; jd.lowerAngle = -1;
  jd.enableLimit = bool(1); joints[5] = m_world->CreateJoint(&jd); }
{ b2PrismaticJointDef jd; jd.bodyA = bodies[0]; jd.bodyB = bodies[2]; jd.localAxisA.Set(0, 1);
  joints[4] = m_world->CreateJoint(&jd); }
{ b2PulleyJointDef jd; jd.bodyA = bodies[1]; jd.bodyB = bodies[2]; jd.lengthA = 2; jd.ratio = 1;
  joints[3] = m_world->CreateJoint(&jd); }
{ b2DistanceJointDef jd; jd.bodyA = bodies[1]; jd.bodyB = bodies[2]; jd.stiffness = 4;
  jd.maxLength = 3.40282347e+38; joints[2] = m_world->CreateJoint(&jd); }
{ }
{ b2GearJointDef jd; jd.bodyA = bodies[1]; jd.bodyB = bodies[2]; jd.joint1 = joints[5];
  jd.joint2 = joints[4]; jd.ratio = 2; joints[0] = m_world->CreateJoint(&jd); }
b2Free(joints);
)";

const std::string_view sample_dump_2_3 = R"(/* Before */ [I] b2Vec2 g(0.0e+00f, -1.0e+01f);
[I] m_world->SetGravity(g); // A comment
[I] b2BodyDef bd; bd.active = bool(32); bodies[0] = m_world->CreateBody(&bd);
[I] b2FixtureDef fd; b2ChainShape shape; b2Vec2 vs[3]; vs[0].Set(-5, 0); vs[1].Set(0, 0);
[I] vs[2].Set(5, 1); shape.CreateChain(vs, 3); shape.m_prevVertex.Set(-nanf, 1.#QNAN0e+000f);
[I] shape.m_hasPrevVertex = bool(0); bodies[0]->CreateFixture(&fd);
[I] b2BodyDef bd; bd.type = b2BodyType(2); bodies[1] = m_world->CreateBody(&bd);
[I] b2RopeJointDef jd; jd.bodyA = bodies[0]; jd.bodyB = bodies[1]; jd.maxLength = 3.0e+000f;
[I] joints[0] = m_world->CreateJoint(&jd);
[I] Mouse joint dumping is not supported.
[I] b2WeldJointDef jd; jd.bodyA = bodies[0]; jd.bodyB = bodies[1]; jd.frequencyHz = 4.0e+00f;
[I] jd.dampingRatio = 0.5f; joints[2] = m_world->CreateJoint(&jd);
[I] b2WheelJointDef jd; jd.bodyA = bodies[1]; jd.bodyB = bodies[0]; jd.frequencyHz = 2.0e+00f;
[I] joints[3] = m_world->CreateJoint(&jd);
[I] b2Free(joints);
)";

}  // namespace rwd::fuzz
