#include "check/view/view.h"

#include "base/text.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using ViewPage = Cli;

TEST_F(ViewPage, HoldsEachTicksPosesAndKeepsNamesInsideItsData) {
  scratch.write("s.toml", "ticks = 9\n[[body]]\nname = \"</script><img src=x onerror=alert(1)>\"");
  ok("record s.toml -o run.rwd");
  EXPECT_THAT(ok("view run.rwd --from 2 --to 7 -o run.html").out,
              HasSubstr("from=2 to=7 frames=6"));
  const std::string page = read("run.html");
  EXPECT_THAT(
      page,
      HasSubstr(base64(std::as_bytes(simulate(scenario_from(read("s.toml")), 7).world().poses()))));
  EXPECT_THAT(page, testing::Not(HasSubstr("<img")));
  for (const std::string& range : Words{"--to 10", "--from 5 --to 4"})
    EXPECT_THAT(cli("view run.rwd -o x.html " + range), FailsWith(2, "usage"));
  EXPECT_EQ(base64(std::as_bytes(std::span(std::string_view("foob")))), "Zm9vYg==");
}

TEST_F(ViewPage, ARangeThatIsTooLargeIsRefusedWithOneThatFitsAndHasTheDivergence) {
  ok("record " + lab + " --ticks 200 -o a.rwd");
  scratch.write("inputs.toml", "[[input]]\ntick = 150\ndo = \"destroy\"\nbody = 5");
  ok("fork a.rwd --at 150 --inputs inputs.toml -o b.rwd");
  ViewOptions options{.against = scratch.path("b.rwd"), .most_bytes = 200'000};
  const Report refused = write_view(scratch.path("a.rwd"), scratch.path("a.html"), options);
  ASSERT_THAT(outcome(refused), HasSubstr("limit: ticks 0 to 200 are too large"));
  options.from = parse_integer(value_in(refused.failure->facts, "from"));
  options.to = parse_integer(value_in(refused.failure->facts, "to"));
  EXPECT_TRUE(options.from < 151 && options.to > 151);
  EXPECT_EQ(value_in(write_view(scratch.path("a.rwd"), scratch.path("a.html"), options).facts,
                     "diverged_tick"),
            "151");
}

TEST_F(ViewPage, ARangeOfLogsThatIsTooLargeIsRefusedAndOnlyTheUsualOneShrinks) {
  std::array<std::string, 2> logs{"tick,x,y\n", "tick,x,y\n"};
  for (int tick = 0; tick <= 4000; tick += 10) {
    logs[0] += fmt::format("{},{},0\n", tick, tick);
    logs[1] += fmt::format("{},{},{}\n", tick, tick, tick >= 3000 ? 1 : 0);
  }
  scratch.write("a.csv", logs[0]);
  scratch.write("b.csv", logs[1]);
  ViewOptions options{.against = scratch.path("b.csv"), .most_bytes = 20'000};
  const auto view = [&] {
    return write_view(scratch.path("a.csv"), scratch.path("a.html"), options);
  };
  const auto number = [](const Facts& facts, const char* key) {
    return parse_integer(value_in(facts, key));
  };
  const Report usual = view();
  EXPECT_TRUE(number(usual.facts, "from") < 3000 && number(usual.facts, "to") > 3000);

  options.from = 0;
  options.to = 4000;
  const Report refused = view();
  ASSERT_THAT(outcome(refused), HasSubstr("limit: ticks 0 to 4000 are too large"));
  options.from = number(refused.failure->facts, "from");
  options.to = number(refused.failure->facts, "to");
  EXPECT_TRUE(options.from < 3000 && options.to > 3000);
  EXPECT_EQ(number(view().facts, "to"), options.to);
  EXPECT_THAT(cli("view a.csv --against b.csv --from 11 --to 19 -o x.html"), FailsWith(2, "usage"));
}

TEST_F(ViewPage, OneLogNeedsPositionsAndRisingTicks) {
  scratch.write("digests.log", "0 aa\n1 bb\n");
  scratch.write("back.csv", "tick,x,y\n0,0,0\n1,1,0\n2,2,0\n1,5,0\n2,6,0\n");
  scratch.write("broken.csv", "tick,x,y\n0,0,0\n1,1,0\n2,2,0\n3,3\n4,4,0\n");
  for (const std::string& file : Words{"digests.log", "back.csv", "broken.csv", lab})
    EXPECT_THAT(cli("view -o x.html " + file), FailsWith(2, "bad_input")) << file;
  EXPECT_EQ(ok("view back.csv --rollback -o x.html")["frames"], "3");
  EXPECT_THAT(cli("view back.csv --rollback --tolerance 1 -o x.html"), FailsWith(2, "usage"));
}

TEST_F(ViewPage, ShowsOfASideThatDoesNotReplayOnlyWhatItsFileProves) {
  ok("record " + lab + " --ticks 100 -o a.rwd");
  ok("record " + lab + " --ticks 100 --interleaving teleport -o b.rwd");
  EXPECT_THAT(cli("view b.rwd -o b.html"), FailsWith(1, "diverged"));
  const Ran ran = ok("view b.rwd --against a.rwd -o b.html");
  EXPECT_EQ(ran["frames"], std::to_string(std::stoi(ran["diverged_tick"]) + 2));
  EXPECT_THAT(ran.err, HasSubstr("only the ticks that a file proves"));
}

TEST_F(ViewPage, WorksOnAGameAndASweepLeavesOne) {
  ok("record -o game.rwd --ticks 40 -- platformer");
  EXPECT_EQ(ok("view game.rwd -o game.html")["frames"], "41");
  EXPECT_THAT(cli("sweep pyramid_stack --ticks 20 --interleavings teleport --failures out"),
              FailsWith(1, "diverged"));
  EXPECT_THAT(read("out/seed-0-teleport.html"), HasSubstr(R"("tick": 6, "has_diverged": true)"));
}

}  // namespace
}  // namespace rwd::test
