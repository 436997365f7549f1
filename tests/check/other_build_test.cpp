// The stock program, given recordings that say they are from another Box2D. `make test-platforms`
// has real ones.

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class OtherBuild : public Cli {
 protected:
  OtherBuild() { ok("record machines --ticks 60 -o run.rwd"); }

  void forge_run(const Forgery& forgery) const {
    forge(scratch.path("run.rwd"), scratch.path("other.rwd"), forgery);
  }
};

void give_twelve_vertices(Header& header) {
  make_unplayable(header);
  header.scene->bodies[1].fixtures = {{{.shape = ShapeKind::Polygon}, std::vector<Vec2>(12)}};
}

TEST_F(OtherBuild, WhatCannotBePlayedIsNotCalledDamaged) {
  forge_run({.header = give_twelve_vertices});
  for (const std::string& command :
       Words{"replay other.rwd", "oracle other.rwd", "view other.rwd -o page.html",
             "export other.rwd --as csv -o run.csv", "timeline other.rwd </dev/null"}) {
    const Ran ran = cli(command);
    EXPECT_THAT(ran, FailsWith(3, "fingerprint"));
    EXPECT_THAT(ran.err, HasSubstr("made on Box2D 2.4.1 with b2_maxPolygonVertices 12"));
    EXPECT_THAT(ran.err, HasSubstr("-DRWD_BUILD_TOOLS=ON"));
  }
}

TEST_F(OtherBuild, ItsDigestsCanAlwaysBeRead) {
  forge_run({.header = give_twelve_vertices});
  EXPECT_EQ(ok("info other.rwd")["fingerprint_match"], "false");
  ok("recover other.rwd -o saved.rwd");
  ok("export saved.rwd --as chain -o chain.csv");
  EXPECT_THAT(cli("diff chain.csv other.rwd"), Passes());
  EXPECT_THAT(cli("diff run.rwd other.rwd"), Passes());
  forge_run({.header = give_twelve_vertices, .step = [](Tick tick, Input&, StepResult& step) {
               step.digest ^= tick == 30 ? 1 : 0;
             }});
  EXPECT_THAT(cli("diff run.rwd other.rwd").verdict(),
              HasSubstr("_FAIL reason=fingerprint tick=31 cause=engine not_reproduced=b"));
}

TEST_F(OtherBuild, HiddenStateThatCannotBeComparedDoesNotPass) {
  forge_run({.header = give_twelve_vertices, .step = [](Tick tick, Input& input, StepResult&) {
               if (tick == 5) input.commands = {{.kind = CommandKind::SetGravity}};
             }});
  EXPECT_THAT(cli("diff run.rwd other.rwd").verdict(),
              HasSubstr("_FAIL reason=no_evidence tick=6 "));
  EXPECT_THAT(cli("diff run.rwd other.rwd --no-strict"), Passes());
}

TEST_F(OtherBuild, AnotherVersionIsTriedUnlessItsSceneDoesNotFit) {
  const auto newer = [](Header& header) { header.fingerprint.box2d = "2.4.2"; };
  forge_run({.header = newer});
  EXPECT_THAT(ok("replay other.rwd").err, HasSubstr("made on Box2D 2.4.2"));
  forge_run({.header = [&](Header& header) {
    newer(header);
    header.scene->bodies[1].fixtures[0].def.radius = -1;
    header.scene->bodies[1].fixtures[0].def.half_extents = {};
  }});
  EXPECT_THAT(cli("replay other.rwd"), FailsWith(3, "fingerprint"));
}

TEST_F(OtherBuild, AStepThatFailsHereIsPutDownToTheBuild) {
  ok(R"(record "$SOURCE/tests/data/explodes.toml" --ticks 15 -o run.rwd)");
  forge_run({.header = [](Header& header) { header.fingerprint.box2d = "2.4.2"; },
             .step =
                 [](Tick, Input& input, StepResult& step) {
                   input.commands = {{.kind = CommandKind::SetGravity, .vector = {0, -1e9F}}};
                   ++step.digest;
                 }});
  const Ran ran = cli("replay other.rwd");
  EXPECT_THAT(ran, FailsWith(3, "fingerprint"));
  EXPECT_THAT(ran.err, HasSubstr("from another build of Box2D"));
  EXPECT_THAT(cli("diff run.rwd other.rwd").err, HasSubstr("Side b does not replay"));
}

TEST_F(OtherBuild, AFileThatClaimsThisBuildIsStillHeldToItsLimits) {
  forge_run({.header = [](Header& header) {
    give_twelve_vertices(header);
    header.fingerprint.build = {};
  }});
  EXPECT_THAT(cli("replay other.rwd"), FailsWith(2, "damaged"));
}

}  // namespace
}  // namespace rwd::test
