#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class DiffFilter : public Cli {
 protected:
  DiffFilter() { record("plain.rwd", ""); }

  /// `early` comes before the crate, and so shifts its id.
  void record(const std::string& file, const std::string& early,
              const std::string& late = "") const {
    scratch.write("s.toml", fmt::format(R"(
ticks = 120
[[body]]
type = "static"
fixture = [{{box = [20, 1]}}]
{}
[[body]]
name = "crate"
position = [0, 2]
fixture = [{{box = [0.5, 0.5]}}]
{})",
                                        early, late));
    ok("record s.toml -o " + file);
  }

  static std::string spark(const std::string& name) {
    return fmt::format(
        "[[body]]\nname = '{}'\nposition = [15, 9]\nfixture = [{{circle = 0.1, mask_bits = 0}}]\n",
        name);
  }

  const std::string fling =
      "[[input]]\ntick = 80\ndo = 'fling'\nbody = 'crate'\nimpulse = [0.5, 0]";
};

TEST_F(DiffFilter, ASparkNoLongerHidesALaterDesync) {
  record("b.rwd", spark("spark"), fling);
  EXPECT_EQ(cli("diff plain.rwd b.rwd")["tick"], "0");
  for (const char* arguments : {"plain.rwd b.rwd --ignore spark", "--ignore 's*k' b.rwd plain.rwd",
                                "plain.rwd b.rwd --only crate", "plain.rwd b.rwd --only '0, c*'"}) {
    const Ran ran = cli(std::string("diff ") + arguments);
    EXPECT_THAT(ran, FailsWith(1, "diverged"));
    EXPECT_THAT(ran.out, HasSubstr("tick=81 cause=input input_tick=80"));
    EXPECT_EQ(ran["name"], "crate");
    EXPECT_EQ(ran["input_field"], "command");
  }
}

TEST_F(DiffFilter, APassRepeatsTheFilter) {
  record("b.rwd", "", spark("spark[1]?"));
  EXPECT_EQ(ok("diff plain.rwd b.rwd --strict --ignore 2")["ignore"], "2");
  EXPECT_EQ(ok("diff plain.rwd b.rwd --only crate")["only"], "crate");
  EXPECT_THAT(cli("diff plain.rwd b.rwd --ignore 'spark[1]?'"), Passes());
  EXPECT_THAT(cli("diff plain.rwd b.rwd --ignore 'spark[[]1]?'"), FailsWith(2, "usage"));
}

TEST_F(DiffFilter, ABodyOnOneSideStillFails) {
  record("b.rwd", spark("spark") + spark("ember"));
  const Ran ran = cli("diff plain.rwd b.rwd --ignore spark");
  EXPECT_THAT(ran.out,
              HasSubstr("tick=0 cause=scene body=2 field=exists a=false b=true name=ember"));
}

TEST_F(DiffFilter, DoesNotBlameTheEngineForABodyThatIsLeftOut) {
  record("b.rwd", "", "[[body]]\nposition = [0, 9]\nfixture = [{circle = 0.5}]");
  const Ran ran = cli("diff plain.rwd b.rwd --only crate");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_EQ(ran["cause"], "unknown");
  EXPECT_THAT(ran.err, HasSubstr("one that is left out"));
}

TEST_F(DiffFilter, RefusesAFilterThatMatchesOrLeavesNothing) {
  const Ran typo = cli("diff plain.rwd plain.rwd --ignore crat");
  EXPECT_THAT(typo, FailsWith(2, "usage"));
  EXPECT_THAT(typo.err, HasSubstr("did you mean \"crate\"?"));
  ok("export plain.rwd --as chain -o plain.chain");
  for (const char* rest : {"plain.rwd --only 7", "plain.rwd --ignore 0,1",
                           "plain.rwd --only crate,", "plain.chain --only crate"})
    EXPECT_THAT(cli(std::string("diff plain.rwd ") + rest), FailsWith(2, "usage")) << rest;
}

TEST_F(DiffFilter, AcceptsABodyThatComesAfterTheDivergence) {
  record("b.rwd", "", fling + "\n[[input]]\ntick = 99\ndo = 'spawn_ball'\nposition = [9, 9]");
  EXPECT_EQ(cli("diff plain.rwd b.rwd --ignore 2")["tick"], "81");
}

}  // namespace
}  // namespace rwd::test
