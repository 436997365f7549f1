#include "support/cli.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class GameNames : public Cli {
 protected:
  /// Ball 7 lives from tick 61 to 70, and is pushed at tick 65.
  void record(const std::string& file, const std::string& name, float push = 0) {
    Yard yard(1);
    const auto name_body = [&](const b2Body& body) {
      ++questions;
      return const_cast<b2Body&>(body).GetUserData().pointer == 7 ? name : "";
    };
    Recorder recorder(yard.world, scratch.path(file), {.name_body = name_body});
    for (int tick = 0; tick < 80; ++tick) {
      if (tick == 60) yard.add_ball({5, 5}, 7);
      if (tick == 65) yard.world.GetBodyList()->SetAngularVelocity(push);
      if (tick == 70) yard.world.DestroyBody(yard.world.GetBodyList());
      recorder.step(1.0F / 60, 8, 3);
    }
    must(recorder.close());
  }

  [[nodiscard]] std::string output_of(const std::string& command) const {
    ok(command + " out");
    return read("out");
  }

  int questions = 0;
};

TEST_F(GameNames, AreAskedOnceAndShownEverywhere) {
  record("a.rwd", "wasp");
  EXPECT_EQ(questions, 3);
  record("b.rwd", "wasp", 1);
  EXPECT_EQ(cli("diff a.rwd b.rwd")["name"], "wasp");
  for (const char* command :
       {"replay a.rwd --to-tick 66 --dump", "export a.rwd --as csv -o", "view a.rwd -o"})
    EXPECT_THAT(output_of(command), HasSubstr("wasp")) << command;
  const std::string trace = output_of("export a.rwd --as trace -o");
  EXPECT_THAT(trace, testing::ContainsRegex("spawn[^\n]*wasp"));
  EXPECT_THAT(trace, testing::ContainsRegex("removal[^\n]*wasp"));
}

TEST_F(GameNames, AreNoDifference) {
  record("a.rwd", "me");
  record("b.rwd", "opponent");
  EXPECT_THAT(cli("diff --strict a.rwd b.rwd"), Passes());
}

TEST_F(GameNames, StayText) {
  const std::string name = "=1,\"</script>\nREWIND_DIFF_PASS \x1b[0m\xff";
  record("a.rwd", name);
  record("b.rwd", name, 1);
  const Ran ran = cli("diff a.rwd b.rwd --junit report.xml");
  EXPECT_EQ(ran.lines().size(), 1);
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  for (const std::string& text : {ran.out, ran.err, read("report.xml")}) {
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    EXPECT_THAT(text, Not(HasSubstr("\xff")));
  }
  EXPECT_THAT(output_of("view a.rwd --against b.rwd -o"), Not(HasSubstr("\"</script>")));
  EXPECT_THAT(output_of("export a.rwd --as csv -o"), HasSubstr(",\"'=1,\"\"</script>"));
}

}  // namespace
}  // namespace rwd::test
