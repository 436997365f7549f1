// What older versions of Box2D dump, and what people do to a dump by hand.

#include <box2d/box2d.h>

#include "base/limits.h"
#include "scenario/forms.h"

#include "simulate/scenario/scenarios.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

/// `statements` start on line 2.
Result<Scenario> dump_of(const std::string& statements) {
  return read_in_its_form(
      "b2Vec2 g(0, -10); m_world->SetGravity(g);\n" + statements + "\nb2Free(joints);", "d");
}

std::string dumped_body(int index, const std::string& members = "") {
  return fmt::format("b2BodyDef bd; {} bodies[{}] = m_world->CreateBody(&bd);", members, index);
}

std::string dumped_fixture(int body, const std::string& members) {
  return fmt::format("b2FixtureDef fd; {} fd.shape = &shape; bodies[{}]->CreateFixture(&fd);",
                     members, body);
}

/// A static body, and a ball of density 1 at a height of 2.
std::string ground_and_ball(const std::string& flag, const std::string& ground_shape = "") {
  return dumped_body(0, flag) + (ground_shape.empty() ? "" : dumped_fixture(0, ground_shape)) +
         dumped_body(1, flag + "bd.type = b2BodyType(2); bd.position.Set(0, 2);") +
         dumped_fixture(1, "fd.density = 1; b2CircleShape shape; shape.m_radius = 5e-01f;");
}

std::string dumped_joint(const std::string& kind, const std::string& members) {
  return fmt::format(
      "b2{}JointDef jd; jd.bodyA = bodies[0]; jd.bodyB = bodies[1]; {} "
      "joints[0] = m_world->CreateJoint(&jd);",
      kind, members);
}

const std::string in_2_3 = "bd.active = bool(32);";
const std::string in_2_4 = "bd.enabled = bool(32);";

float height_of_ball(const std::string& statements) {
  return play(must(dump_of(statements)), 240).poses.at(1).position.y;
}

TEST(Dump, AChainHasTwoSidesIn23AndOneIn24) {
  const std::string chain =
      "b2ChainShape shape; b2Vec2 vs[2]; vs[0].Set(-5, 0); vs[1].Set(5, 0); "
      "shape.CreateChain(vs, 2);";
  // 2.3 prints ghost vertices that were never given a value.
  const std::string ghosts =
      "shape.m_prevVertex.Set(-nanf, 1.#QNAN0e+000f); shape.m_nextVertex.Set(-nan(ind)f, 1.4e-45f);"
      "shape.m_hasPrevVertex = bool(0); shape.m_hasNextVertex = bool(0);";
  EXPECT_NEAR(height_of_ball(ground_and_ball(in_2_3, chain + ghosts)), 0.5, 0.02);
  EXPECT_NEAR(height_of_ball(ground_and_ball(in_2_4, chain + ghosts)), 0.5, 0.02);
  EXPECT_NEAR(height_of_ball(ground_and_ball(in_2_3, chain)), 0.5, 0.02);
  EXPECT_LT(height_of_ball(ground_and_ball(in_2_4, chain)), -5);
}

TEST(Dump, AnEdgeOf23StaysTwoSided) {
  const std::string statements = ground_and_ball(
      in_2_3,
      "b2EdgeShape shape; shape.m_radius = 0.5f; shape.m_vertex0.Set(-9, 0); "
      "shape.m_vertex1.Set(-5, 0); shape.m_vertex2.Set(5, 0); shape.m_hasVertex0 = bool(1);");
  EXPECT_NEAR(height_of_ball(statements), 0.5, 0.02);
  EXPECT_THAT(must(dump_of(statements)).notes,
              testing::IsSupersetOf({StartsWith("edges lose"), StartsWith("edges with a radius")}));
}

TEST(Dump, OldRodsRopesAndSpringsHoldAsTheyDid) {
  const auto hanging_from = [](const std::string& kind, const std::string& members) {
    return height_of_ball(
        ground_and_ball(in_2_3) +
        dumped_joint(kind, "jd.localAnchorA.Set(0, 3); jd.localAnchorB.Set(0, 0);" + members));
  };
  EXPECT_NEAR(hanging_from("Distance", "jd.frequencyHz = 0; jd.dampingRatio = 0;"), 2, 0.01);
  EXPECT_NEAR(hanging_from("Distance", "jd.stiffness = 0; jd.damping = 0;"), 2, 0.01);  // 2.4.0
  EXPECT_NEAR(hanging_from("Rope", "jd.maxLength = 4;"), -1, 0.01);
  // A spring stretches by g / (2 pi f)^2.
  EXPECT_NEAR(hanging_from("Distance", "jd.frequencyHz = 1; jd.dampingRatio = 1;"),
              2 - 10 / (4 * b2_pi * b2_pi), 0.01);
}

TEST(Dump, ABodyWithNoMassFallsOnlyIn23) {
  const auto with = [](const std::string& flag) {
    return dumped_body(0) + dumped_body(1, flag + "bd.type = b2BodyType(2);");
  };
  EXPECT_LT(height_of_ball(with(in_2_3)), -50);
  EXPECT_EQ(height_of_ball(with(in_2_4)), 0);
}

TEST(Dump, ThatWasTrimmedByHandGetsBox2DsDefaultsAndNotes) {
  const Scenario scenario = must(read_in_its_form(
      "ground = m_world->CreateBody(&def);\n"
      "b2Body** bodies = (b2Body**)b2Alloc(9 * sizeof(b2Body*));" +
          dumped_body(7, "bd.angle = 1; bd.angle = 2; bd.bullet = true;") +
          dumped_fixture(7, "fd.filter.maskBits = 0xF0; b2CircleShape shape; shape.m_radius = 1;") +
          dumped_fixture(7,
                         "b2PolygonShape shape; b2Vec2 vs[8]; vs[0].Set(0, 0); vs[1].Set(1, 0); "
                         "vs[2].Set(1, 0.001); shape.Set(vs, 3);") +
          "b2FixtureDef fd; b2Free(joints);",
      "d"));
  const SceneBody& body = scenario.scene.bodies.at(0);
  EXPECT_EQ(body.name, "bodies[7]");
  EXPECT_EQ(body.def.type, BodyType::Static);
  EXPECT_EQ(body.def.angle, 2);
  EXPECT_TRUE(body.def.bullet);
  EXPECT_EQ(body.fixtures.at(0).def.density, 0);
  EXPECT_EQ(body.fixtures.at(0).def.mask_bits, 0xf0);
  for (const char* part : {"missing gravity", "does not hold are left out (8 in",
                           "polygons with no", "nothing is created from", "code around the dump"})
    EXPECT_THAT(scenario.notes, Contains(HasSubstr(part)));
}

TEST(Dump, SaysWhereAndWhatIsWrong) {
  const std::string two = dumped_body(0) + dumped_body(1) + '\n';
  const std::string polygon = "b2PolygonShape shape; b2Vec2 vs[8]; vs[0].Set(0, 0);\n";
  std::string nine = "b2PolygonShape shape;";
  for (int i = 0; i <= b2_maxPolygonVertices; ++i)
    nine += fmt::format("vs[{0}].Set({0}, {1});", i, i * i);
  nine += fmt::format("shape.Set(vs, {});", b2_maxPolygonVertices + 1);
  for (const auto& [statements, place, message] : std::vector<std::array<std::string, 3>>{
           {"", "3:1", "the dump has no body"},
           {"b2Vec2 g(0, nan);", "2:1", "gravity is nan"},
           {dumped_body(0, "\n bd.position.Set(-nan, 0);"), "3:2", "position is -nan"},
           {dumped_body(0, "\nbd.angle = 1.#INF00e+000f;"), "3:1", "angle is inf"},
           {dumped_body(0, "\nbd.angle = 0,5;"), "3:1", "decimal commas"},
           {dumped_body(0, "\nbd.angle = b2_pi / 2;"), "3:1", "is not a statement"},
           {dumped_body(0, "\nbd.angle = #;"), "3:1", "is not a statement"},
           {dumped_body(0, "\nbd.position.Set(1,\nbd.angle = 0;"), "3:1", "is not a statement"},
           {dumped_body(0, "\nbd.type = b2BodyType(3);"), "3:1", "is not a statement"},
           {dumped_body(0, "\nbd.mass = 3;"), "3:1", R"(no dump of a b2BodyDef has "bd.mass")"},
           {"bd.angle = 1;", "2:1", "not declared"},
           {"shape.m_radius = 1;", "2:1", "not declared"},
           {two + "  bodies[0]->SetAwake(false);", "3:3", "is not a statement"},
           {two + "  car = bodies[0];", "3:9", "is not a statement"},
           {two + "  lives = 3;", "3:3", "is not a statement"},
           {two + "push(1); b2BodyDef bd;", "3:1", "is not a statement"},
           {two + "for (;;) {", "3:1", "is not a statement"},
           {two + "#if 0", "3:1", "is not a statement"},
           {two + dumped_fixture(0, "b2CircleShape shape;"), "3:58", "does not follow that body's"},
           {two + dumped_fixture(1, "b2CircleShape shape;"), "3:58", "circle's radius is 0"},
           {two + dumped_fixture(1, polygon + "vs[2].Set(1, 1);"), "4:1", "vs[1] should come here"},
           {two + dumped_fixture(1, polygon + "shape.Set(vs, 4);"), "4:1", "but 1 are set"},
           {two + dumped_fixture(1, nine + '\n'), "4:21", "Box2D allows"},
           {two + dumped_joint("Glue", "\n"), "4:2", "Box2D dumps no"},
           {two + dumped_joint("Weld", "\njd.bodyB = bodies[5];"), "4:1", "creates bodies[5]"},
           {two + dumped_joint("Weld", "\njd.bodyB = ground;"), "4:1", "both of its bodies"},
           {two + dumped_joint("Gear", "\n"), "4:2", "both of its joints"},
           {two + dumped_joint("Weld", "\njd.ratio = 1;"), "4:1", "no dump of a b2WeldJointDef"},
           {two + dumped_joint("Pulley", "\njd.ratio = 0;"), "4:1", "a pulley's ratio is 0"}}) {
    EXPECT_THAT(outcome(dump_of(statements)),
                testing::AllOf(StartsWith("bad_input: d:" + place + ": "), HasSubstr(message)))
        << statements;
  }
}

TEST(Dump, BeyondALimitIsRefused) {
  EXPECT_THAT(outcome(dump_of("b2Body** bodies = (b2Body**)b2Alloc(100001 * sizeof(b2Body*));")),
              StartsWith("limit: d:2:1: the dump has 100001 bodies"));
  EXPECT_THAT(
      outcome(dump_of(dumped_body(0, "bd.type = b2_dynamicBody;") +
                      copies_of(dumped_fixture(0, "b2CircleShape shape; shape.m_radius = 1;"),
                                limits::dynamic_body_fixtures + 1))),
      StartsWith("limit: d:2:"));
  std::string members;
  for (int i = 0; i < 100; ++i) members += fmt::format("bd.a{} = 0;", i);
  for (const std::string& endless : {"b2BodyDef bd;" + members, "bd.a" + copies_of("+a", 1000)})
    EXPECT_THAT(outcome(dump_of(endless)), HasSubstr("is not a statement"));
}

}  // namespace
}  // namespace rwd::test
