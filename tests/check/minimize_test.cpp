#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using Minimize = Cli;

TEST_F(Minimize, ShrinksTheLabUnderTeleportToACaseThatFailsByItself) {
  const Ran ran = ok("minimize " + lab + " --interleaving teleport -o small.toml");
  EXPECT_LE(std::stoi(ran["bodies"]), 4);
  EXPECT_LE(std::stoi(ran["inputs"]), 3);
  EXPECT_THAT(cli("sweep small.toml --interleavings teleport"), FailsWith(1, "diverged"));
  EXPECT_THAT(cli("sweep small.toml"), Passes());
}

TEST_F(Minimize, FindsTheCulpritAmongJointsSpawnsAndGears) {
  scratch.write("s.toml", R"(preset = "machines"
ticks = 60
[[body]]
name = "anvil"
gravity_scale = 1e9
mass = 1e24
awake = false
[[random]]
do = "spawn_ball"
every = 7
[[random]]
do = "set_motor"
every = 5
[[input]]
tick = 33
do = "set_gravity"
gravity = [0, -1e9]
)");
  EXPECT_THAT(
      ok("minimize s.toml -o small.toml").out,
      HasSubstr("failure=non_finite interleaving=tight ticks=34 bodies=1 joints=0 inputs=1"));
  EXPECT_THAT(read("small.toml"), HasSubstr("anvil"));
}

TEST_F(Minimize, KeepsTheExitStatusOfTheUsersCommand) {
  // Status 3 needs a gear and status 4 does not, so a shrink that took any failure would lose it.
  const Ran ran =
      shell(R"(mkdir "it's"; TMPDIR="$PWD/it's" rewind-cli minimize machines -o small.toml \
      --test 'grep -q "type = .gear" "{}" && exit 3; exit 4')");
  EXPECT_THAT(ran.out,
              HasSubstr("REWIND_MINIMIZE_PASS failure=exit_3 ticks=1 bodies=3 joints=3 inputs=0"))
      << ran;
}

TEST_F(Minimize, StartsFromTheLastSwitchWhenThatIsEnough) {
  scratch.write("s.toml",
                "ticks = 30\n[[body]]\n[[input]]\ntick = 9\ndo = \"switch_preset\"\npreset = "
                "\"pyramid_stack\"");
  EXPECT_THAT(ok("minimize s.toml --interleaving teleport -o small.toml").out,
              HasSubstr("bodies=2 joints=0 inputs=0"));
}

TEST_F(Minimize, SaysSoWhenNothingFailsOrTheTestCannotRun) {
  const std::string minimize = "minimize bridge --ticks 10 -o small.toml ";
  for (const std::string& how : Words{"", "--interleaving reload", "--test 'true {}'"})
    EXPECT_THAT(cli(minimize + how), FailsWith(1, "no_failure"));
  for (const std::string& how :
       Words{"--test false", "--test './missing {}'", "--timeout 1 --test 'sleep 9; false {}'"})
    EXPECT_THAT(cli(minimize + how), FailsWith(2, "usage"));
  EXPECT_FALSE(exists("small.toml"));
}

}  // namespace
}  // namespace rwd::test
