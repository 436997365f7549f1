// Tests on the text that the linked Box2D has dumped. See tests/dump.

#include <regex>
#include <set>

#include <box2d/box2d.h>

#include "base/text.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/restore.h"
#include "box2d2/state/digest.h"
#include "rwd/capture.h"
#include "scenario/forms.h"

#include "dump/compiled_dump.h"
#include "simulate/scenario/scenarios.h"
#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

class RealDump : public Cli {
 protected:
  /// Every bit of the scene.
  static std::string scene_of(const std::string& dump) {
    return must(to_toml(must(read_in_its_form(dump, "d.txt"))));
  }

  [[nodiscard]] std::string with_lines(const std::string& before, const std::string& after) const {
    return before + replace_all(text, "\n", after + '\n' + before);
  }

  const std::string text = read_bytes(RWD_DUMP);
};

TEST_F(RealDump, RunsAsItDoesWhenCompiled) {
  b2World compiled({0, 0});
  run_compiled_dump(&compiled);
  World world = must(World::build(must(load_scenario(RWD_DUMP)).scene));
  for (int tick = 0; tick <= 240; ++tick) {
    std::vector<Pose> poses(compiled.GetBodyCount());
    Id id = compiled.GetBodyCount();
    for (const b2Body* body = compiled.GetBodyList(); id-- > 0; body = body->GetNext())
      poses[id] = pose_of(id, *body);
    ASSERT_EQ(digest_of(world.poses()), digest_of(poses)) << "tick " << tick;
    if (tick % 120 == 0) {
      State state;
      must(world.capture(state));
      ObjectIds ids;
      b2World copy({0, 0});
      restore_state(copy, ids, state);
      ASSERT_EQ(outcome(compare(capture(copy), capture(compiled))), "ok") << "tick " << tick;
    }
    compiled.Step(1.0F / 60, 8, 3);
    must(world.advance({}));
  }
}

TEST_F(RealDump, HasEveryKindOfShapeAndAllJointsButTheMouse) {
  const Scenario scenario = must(load_scenario(RWD_DUMP));
  std::set<ShapeKind> shapes;
  std::set<JointKind> joints;
  for (const SceneBody& body : scenario.scene.bodies)
    for (const SceneFixture& fixture : body.fixtures) shapes.insert(fixture.def.shape);
  for (const SceneJoint& joint : scenario.scene.joints) joints.insert(joint.def.type);
  EXPECT_EQ(shapes.size(), b2Shape::e_typeCount);
  EXPECT_EQ(joints.size(), std::size(labels_of<JointKind>) - 1);
  EXPECT_THAT(scenario.notes, testing::ElementsAre(StartsWith("a dump has no step settings"),
                                                   HasSubstr("mouse joints, are left out (1 in"),
                                                   StartsWith("wheel joints have no limits")));
  expect_round_trip(scenario);
}

TEST_F(RealDump, IsTheSameHoweverItIsPasted) {
  const std::string expected = scene_of(text);
  for (const std::string& pasted : Words{
           replace_all(text, "\n", "\r\n"), replace_all(text, "\n", "\r"),
           replace_all(text, "\n", ""), replace_all(text, " ", "\xc2\xa0"),
           replace_all(text, ", ", ",\n\t"), replace_all(text, "m_world", "world"),
           with_lines("> ", ""), with_lines("12-26 10:11:30.5  417  417 I b2Log   : ", ""),
           with_lines("\x1b[0;32m[INFO] shape.cpp:12 ", "\x1b[0m"),
           with_lines("file:///logs/*.js:7 ", " game.js:12"),
           with_lines(R"({"level": "info", "message": ")", R"("})"),
           with_lines("", " // bd.angle = 1;"), with_lines("", "\nloaded 3 bodies. shape ok"),
           "It's this world that explodes:\n```cpp\n" + text + "```\nAny ideas?",
           "/* bd.angle = 1; */\n#include \"test.h\"\nclass Bug : public Test {\n b2Body** m_all;\n"
           " Bug() {\n" +
               text + "}\n void Step() { if (a) m_world->Step(1, 2, 3); }\n};"}) {
    EXPECT_EQ(scene_of(pasted), expected) << pasted.substr(0, 80);
  }
}

TEST_F(RealDump, HasTheSameBitsInTheNumbersOfOlderVersions) {
  for (const std::string exponent : {"e", "e+0"}) {  // MSVC once wrote three digits.
    std::string older;
    std::string rest = text;
    const std::regex real(R"(-?\d+\.\d+(e[-+]\d+)?)");
    for (std::sregex_iterator each(text.begin(), text.end(), real), end; each != end; ++each) {
      const std::string number = fmt::format("{:.15e}f", std::stof(each->str()));
      older +=
          each->prefix().str() + (exponent == "e" ? number : replace_all(number, "e+", exponent));
      rest = each->suffix();
    }
    EXPECT_EQ(scene_of(older + rest), scene_of(text));
  }
}

TEST_F(RealDump, CutAnywhereSaysSo) {
  const std::size_t end = text.find("b2Free(joints);") + 15;
  for (std::size_t size = 9; size < end; size += 997) {
    EXPECT_THAT(outcome(read_in_its_form(text.substr(0, size), "d")), HasSubstr("is cut short"));
    EXPECT_THAT(outcome(read_in_its_form(text.substr(size + 60), "d")),
                testing::AnyOf(HasSubstr("the beginning of this dump is missing"),
                               HasSubstr("in no form")));
  }
  EXPECT_THAT(outcome(read_in_its_form(text + text, "d")), HasSubstr("a second dump is here"));
  EXPECT_THAT(outcome(read_in_its_form(text.substr(0, text.find("  {")) + text, "d")),
              HasSubstr("a second dump begins before the first has ended"));
}

TEST_F(RealDump, WorksWhereAScenarioDoes) {
  scratch.write("bug.inl", text);
  scratch.write("same.toml", "scene = 'bug.inl'");
  scratch.write("driven.toml", R"(scene = "bug.inl"
input = [{tick = 5, do = "set_motor", joint = "joints[9]", speed = -4},
         {tick = 5, do = "fling", body = "bodies[0]", impulse = [1, 2]}])");
  const Ran direct = ok("record bug.inl --ticks 30 -o a.rwd");
  EXPECT_THAT(direct.err, HasSubstr("mouse joints"));
  EXPECT_EQ(ok("record same.toml --ticks 30 -o b.rwd")["chain"], direct["chain"]);
  EXPECT_EQ(ok("record <(iconv -t UTF-16 bug.inl) --ticks 30 -o b.rwd")["chain"], direct["chain"]);
  EXPECT_EQ(ok("record driven.toml --ticks 30 -o b.rwd")["ignored"], "0");
  EXPECT_EQ(cli("diff a.rwd b.rwd")["tick"], "6");
  EXPECT_THAT(cli("oracle a.rwd"), Passes());
  EXPECT_THAT(shell("echo advance 3 | rewind-cli timeline bug.inl"), Passes());
}

}  // namespace
}  // namespace rwd::test
