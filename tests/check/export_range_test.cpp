#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class RangeOfExport : public Cli {
 protected:
  void SetUp() override {
    scratch.write("s.toml", R"(ticks = 130
preset = "bullets"
body = [{name = "zone", type = "static", fixture = [{box = [30, 3], sensor = true}]}]
input = [{tick = 60, do = "switch_preset", preset = "bridge"}]
random = [{do = "fling", every = 10}, {do = "freeze", every = 7, duration = 3}])");
    ok("record s.toml -o run.rwd");
  }

  Words rows(const std::string& arguments) const {
    ok("export " + arguments + " -o out");
    return Ran{0, read("out"), ""}.lines();
  }

  /// The first number of a row is its tick. A header has none.
  static Words rows_between(Words all, Tick from, Tick to) {
    std::erase_if(all, [&](const std::string& row) {
      const std::size_t digit = row.find_first_of("0123456789");
      if (digit == std::string::npos) return false;
      const Tick tick = std::stoll(row.substr(digit));
      return tick < from || tick > to;
    });
    return all;
  }

  /// A copy whose digest at `tick` is wrong.
  void spoil(Tick tick) const {
    forge(scratch.path("run.rwd"), scratch.path("spoilt.rwd"),
          {.step = [=](Tick from, Input&, StepResult& step) {
            if (from + 1 == tick) step.digest ^= 1;
          }});
  }
};

TEST_F(RangeOfExport, HasTheRowsOfTheWholeExportAtThoseTicks) {
  for (const std::string format : {"chain", "trace", "csv"}) {
    const Words all = rows("run.rwd --as " + format);
    // Around a keyframe, a switch of scene, and both ends.
    for (const auto& [from, to] :
         {std::pair(0, 0), {1, 20}, {50, 60}, {51, 61}, {61, 61}, {62, 100}, {101, 130}}) {
      const Words expected = rows_between(all, from, to);
      EXPECT_FALSE(expected.empty());
      EXPECT_EQ(rows(fmt::format("run.rwd --as {} --from {} --to {}", format, from, to)), expected)
          << format << ' ' << from << ' ' << to;
    }
    EXPECT_EQ(rows("run.rwd --from 120 --as " + format), rows_between(all, 120, 130));
  }
}

TEST_F(RangeOfExport, PlaysNothingBeforeItsKeyframeOrAfterItsEnd) {
  spoil(30);
  for (const std::string format : {"trace", "csv"}) {
    const std::string command = "export spoilt.rwd -o out --as " + format;
    EXPECT_THAT(cli(command + " --from 55"), Passes());
    EXPECT_THAT(cli(command + " --to 29"), Passes());
    EXPECT_THAT(cli(command + " --to 30"), FailsWith(1, "diverged"));
  }
}

TEST_F(RangeOfExport, AScenarioCutShortRecordsToTheChainAtItsEnd) {
  const Ran cut = ok("export run.rwd --as scenario --to 70 -o cut.toml");
  EXPECT_EQ(cut["ticks"] + ' ' + cut["from"] + ' ' + cut["to"], "70 0 70");
  EXPECT_EQ(ok("record cut.toml -o cut.rwd")["chain"], cut["chain"]);
  EXPECT_EQ(ok("record s.toml --ticks 70 -o short.rwd")["chain"], cut["chain"]);
}

TEST_F(RangeOfExport, ThatMakesNoSenseIsRefused) {
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"csv --from 9 --to 8", "--from 9 is after --to 8"},
           {"trace --from 131", "no tick 131. Choose one from 0 to 130"},
           {"chain --to 131", "no tick 131"},
           {"chain --from -1", "--from"},
           {"scenario --from 5", "Leave out --from"},
           {"scenario --to 0", "at least one step"}}) {
    const Ran ran = cli("export run.rwd -o out --as " + arguments);
    EXPECT_THAT(ran, FailsWith(2, "usage"));
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_FALSE(exists("out") || exists("out.partial"));
  }
}

}  // namespace
}  // namespace rwd::test
