#include "support/cli.h"

namespace rwd::test {
namespace {

class Platformer : public Cli {
 protected:
  [[nodiscard]] Ran platformer(const std::string& options) const {
    return shell("platformer " + options);
  }

  /// Every subcommand reads the recording, with none of the game's code.
  void expect_self_contained(const std::string& file, int ticks) const {
    const Ran replayed = cli("replay " + file);
    EXPECT_THAT(replayed, Passes());
    EXPECT_EQ(replayed["ticks"], std::to_string(ticks));
    EXPECT_THAT(cli("replay " + file + " --to-tick 173"), Passes());
    EXPECT_THAT(cli("oracle " + file + " --every 20"), Passes());
    EXPECT_EQ(ok("info " + file)["chain"], replayed["chain"]);
    for (const char* format : {"chain", "trace", "csv"})
      EXPECT_THAT(cli(fmt::format("export {0} --as {1} -o out.{1}", file, format)), Passes());
    EXPECT_THAT(cli("diff out.chain " + file), Passes());

    const Ran refused = cli("export " + file + " --as scenario -o out.toml");
    EXPECT_EQ(refused.status, 2) << refused;
    EXPECT_THAT(refused.err, testing::HasSubstr("game"));
    EXPECT_FALSE(exists("out.toml"));
  }
};

TEST_F(Platformer, UsesEachOfItsFeatures) {
  for (const char* options : {"", "--uneven"}) {
    const Ran played = platformer(options);
    ASSERT_THAT(played, Passes());
    for (const char* count : {"shots", "hits", "refused_pairs", "bounces", "steps_through_ledge",
                              "steps_on_ledge", "broken_ropes"})
      EXPECT_GT(std::stoi(played[count]), 0) << count;
  }
  EXPECT_EQ(platformer("--ticks 19")["broken_ropes"], "0") << "the rope holds until the first shot";
  EXPECT_NE(platformer("")["checksum"], platformer("--uneven")["checksum"]);
}

TEST_F(Platformer, IsRecordedUnchangedByThePreload) {
  const Ran recorded = cli("record -o run.rwd -- platformer");
  ASSERT_THAT(recorded, Passes());
  EXPECT_EQ(recorded["program_exit"], "0");
  EXPECT_THAT(recorded.err, testing::HasSubstr(platformer("").verdict()));
  expect_self_contained("run.rwd", 600);
}

TEST_F(Platformer, IsRecordedUnchangedByTheRecorder) {
  EXPECT_EQ(platformer("--record run.rwd").verdict(), platformer("").verdict());
  expect_self_contained("run.rwd", 600);
}

TEST_F(Platformer, IsRecordedFromMidGameWithAnUnevenTimeStep) {
  EXPECT_EQ(platformer("--uneven --from 85 --record run.rwd").verdict(),
            platformer("--uneven").verdict());
  expect_self_contained("run.rwd", 515);
}

TEST_F(Platformer, GivesOneChainHoweverItIsRecorded) {
  ASSERT_THAT(platformer("--record library.rwd"), Passes());
  ok("record -o near.rwd -- platformer");
  ok("record -o full.rwd --tape full -- platformer");
  EXPECT_THAT(cli("diff library.rwd near.rwd"), Passes());
  EXPECT_THAT(cli("diff library.rwd full.rwd"), Passes());
  EXPECT_THAT(cli("replay full.rwd"), Passes());
}

TEST_F(Platformer, PassesTheSyncTestAndEndsAsWithoutIt) {
  for (const std::string options : {"", "--uneven"}) {
    const Ran tested = platformer("--sync-test " + options);
    EXPECT_THAT(tested, Passes());
    EXPECT_EQ(tested.verdict(), platformer(options).verdict());
  }
}

TEST_F(Platformer, RewindsBothWaysAndEndsAsWithoutThat) {
  const Ran ran = platformer("--rewind --ticks 700");
  EXPECT_EQ(ran.out,
            "PLATFORMER_REWIND from=300 back_to=120 goes_on_from=240\n"
            "PLATFORMER_REWIND from=600 back_to=420 goes_on_from=600\n"
            "PLATFORMER_SOUNDS played=38\n" +
                platformer("--ticks 700").out);
}

TEST_F(Platformer, FinishesTheFlightRecordOfItsCrashAtItsNextStart) {
  ASSERT_EQ(platformer("--flight run.rwd --ticks 2000 --crash 1700").status, 134);
  EXPECT_THAT(platformer("--flight run.rwd --ticks 9").out,
              testing::StartsWith("PLATFORMER_CRASH"));
  const Ran replayed = ok("replay run.rwd.crash.rwd --dump last.json");
  EXPECT_EQ(replayed["tick"], "1700");
  EXPECT_GE(std::stoi(replayed["ticks"]), 300);
  EXPECT_LT(std::stoi(replayed["ticks"]), 1000);
  EXPECT_THAT(read("last.json"), testing::HasSubstr("bullet-85"));
}

TEST_F(Platformer, GoesOnFromBytesInANewGame) {
  const std::string straight = platformer("").verdict();
  for (const int tick : {0, 21, 90, 141, 333})
    EXPECT_EQ(platformer(fmt::format("--from {} --reload", tick)).verdict(), straight) << tick;
}

// The gun fires on the way to every 20th tick, and its heat decides the kick. The player is the
// fourth body made: body 3, with user data 4.

TEST_F(Platformer, SyncTestLocatesThePlantedDesyncAtTheFirstShot) {
  const Ran tested = platformer("--sync-test --desync");
  EXPECT_THAT(tested, FailsWith(1, "diverged"));
  EXPECT_EQ(tested["tick"], "20");
  EXPECT_EQ(tested["body"], "3");
  EXPECT_EQ(tested["user_data"], "4");
  EXPECT_EQ(tested["field"], "position.x");
}

TEST_F(Platformer, DiffLocatesThePlantedDesyncAtTheFirstShotAfterAReload) {
  ASSERT_THAT(platformer("--from 50 --record host.rwd"), Passes());
  ASSERT_THAT(platformer("--from 50 --reload --record peer.rwd"), Passes());
  EXPECT_THAT(cli("diff host.rwd peer.rwd"), Passes());

  ASSERT_THAT(platformer("--from 50 --reload --desync --record peer.rwd"), Passes());
  const Ran compared = cli("diff host.rwd peer.rwd");
  EXPECT_THAT(compared, FailsWith(1, "diverged"));
  EXPECT_EQ(compared["tick"], "10");
  EXPECT_EQ(compared["cause"], "input");
  EXPECT_EQ(compared["body"], "3");
  EXPECT_EQ(compared["field"], "linear_velocity.x");
}

TEST_F(Platformer, RefusesWrongOptions) {
  for (const char* options :
       {"--tick 5", "--ticks", "--ticks -1", "--from 601", "--record", "--record a --sync-test"})
    EXPECT_EQ(platformer(options).status, 2) << options;
}

}  // namespace
}  // namespace rwd::test
