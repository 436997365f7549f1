#include "check/recordings/recover.h"

#include "check/recordings/replay.h"
#include "file/recording.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using Recover = Cli;

TEST_F(Recover, SavesEveryCompleteChunkOfAFileCutAtAnyByte) {
  scratch.write("s.toml", "ticks = 12\n[[body]]\n[[body.fixture]]\ncircle = 1");
  ok("record s.toml --keyframe-interval 5 -o run.rwd");
  const std::string bytes = read("run.rwd");
  const Recording whole = must(Recording::open(scratch.path("run.rwd")));
  const Index& index = whole.index();
  for (std::size_t size = 0; size <= bytes.size(); ++size) {
    std::filesystem::remove(scratch.path("saved.rwd"));
    const Report report = recover_with_report(scratch.write("cut.rwd", bytes.substr(0, size)),
                                              scratch.path("saved.rwd"));
    if (size < index.blocks[0].offset) {
      ASSERT_THAT(outcome(report), HasSubstr("damaged: nothing can be saved")) << size;
      continue;
    }
    const Tick expected = size >= whole.index_offset()        ? 12
                          : size >= index.keyframes[2].offset ? 10
                          : size >= index.keyframes[1].offset ? 5
                                                              : 0;
    ASSERT_EQ(value_in(report.facts, "last_tick"), std::to_string(expected)) << size;
    ASSERT_EQ(outcome(replay(scratch.path("saved.rwd"))), "ok");
  }
  EXPECT_TRUE(read("saved.rwd") == bytes);
}

TEST_F(Recover, SaysHowManyTicksDamageInTheMiddleCost) {
  ok("record bridge --ticks 200 -o run.rwd");
  std::string bytes = read("run.rwd");
  bytes[must(Recording::open(scratch.path("run.rwd"))).index().blocks[3].offset + 20] ^= 1;
  scratch.write("run.rwd", bytes);
  EXPECT_THAT(
      cli("replay run.rwd").err,
      HasSubstr(
          "ticks 0 to 150 are intact. Save them with: rewind-cli recover run.rwd -o saved.rwd"));
  EXPECT_EQ(ok("recover run.rwd -o saved.rwd")["lost_ticks"], "50");
  EXPECT_THAT(cli("recover run.rwd -o ./run.rwd"), FailsWith(2, "usage"));
}

TEST_F(Recover, LosesNoTickToADamagedKeyframe) {
  const std::string chain = ok("record bridge --ticks 200 -o run.rwd")["chain"];
  const Index index = must(Recording::open(scratch.path("run.rwd"))).index();
  std::string bytes = read("run.rwd");
  bytes.replace(index.keyframes[1].offset, 512, 512, '\0');
  bytes[index.keyframes[4].offset + 40] ^= 1;
  scratch.write("flipped.rwd", bytes);
  forge(scratch.path("run.rwd"), scratch.path("forged.rwd"), {.keyframe = [](Keyframe& keyframe) {
          if (keyframe.tick % 150 == 50) keyframe.state.world.tree_root = 4000;
        }});
  for (const std::string& name : Words{"flipped.rwd", "forged.rwd"}) {
    EXPECT_THAT(cli("replay " + name), FailsWith(2, "damaged"));
    const Ran ran = ok("recover " + name + " -o saved.rwd");
    EXPECT_THAT(ran.out, testing::EndsWith(" lost_ticks=0 lost_keyframes=2\n"));
    EXPECT_THAT(ran.err, HasSubstr("Lost the keyframe of tick 50"));
    EXPECT_EQ(ok("replay saved.rwd")["chain"], chain);
  }
}

TEST_F(Recover, WhateverItSavesAfterAnyChangedByteVerifies) {
  scratch.write("s.toml", "ticks = 4\n[[body]]\n[[body.fixture]]\ncircle = 1");
  ok("record s.toml --keyframe-interval 2 -o run.rwd");
  const std::string bytes = read("run.rwd");
  const std::uint64_t first_block =
      must(Recording::open(scratch.path("run.rwd"))).index().blocks[0].offset;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    std::filesystem::remove(scratch.path("saved.rwd"));
    const Report report =
        recover_with_report(scratch.write("bad.rwd", changed), scratch.path("saved.rwd"));
    ASSERT_EQ(report.failure.has_value(), i < first_block) << i;
    if (report.failure) continue;
    ASSERT_EQ(value_in(report.facts, "lost_bytes") == "0", i >= bytes.size() - sizeof(Footer)) << i;
    ASSERT_EQ(outcome(replay(scratch.path("saved.rwd"))), "ok") << i;
  }
}

TEST_F(Recover, KnowsThatNothingIsLostWithTheFooter) {
  ok("record bridge --ticks 60 -o run.rwd");
  EXPECT_EQ(
      shell("head -c -16 run.rwd >cut.rwd; rewind-cli recover cut.rwd -o saved.rwd")["lost_ticks"],
      "0");
  EXPECT_TRUE(read("saved.rwd") == read("run.rwd"));
}

TEST_F(Recover, CountsWhatFollowsTheEndAsLost) {
  const std::string bytes = ok("record bridge --ticks 5 -o run.rwd")["bytes"];
  EXPECT_EQ(
      shell("cat run.rwd run.rwd >two.rwd; rewind-cli recover two.rwd -o saved.rwd")["lost_bytes"],
      bytes);
}

TEST_F(Recover, LeavesNoFileWhenItFails) {
  ok("record " + lab + " -o run.rwd");
  EXPECT_THAT(shell("ulimit -f 30; rewind-cli recover run.rwd -o saved.rwd"), FailsWith(2, "io"));
  EXPECT_EQ(shell("ls").out, "run.rwd\n");
}

const std::string start_long_run =
    "rewind-cli record bridge --ticks 90000000 -o run.rwd &\n"
    "until [[ -e run.rwd.partial ]] && (($(stat -c %s run.rwd.partial) > 30000)); do sleep 0.01; "
    "done\n";

TEST_F(Recover, TurnsWhatAKilledRecordLeftIntoTheRecording) {
  ASSERT_EQ(shell(start_long_run + "kill -9 $!; wait $!").status, 137);
  const std::string left = read("run.rwd.partial");
  const Ran ran = ok("recover run.rwd.partial -o run.rwd");
  EXPECT_EQ(ok("replay run.rwd")["chain"],
            ok("record bridge -o again.rwd --ticks " + ran["ticks"])["chain"]);
  EXPECT_TRUE(read("run.rwd.partial") == left);
  EXPECT_EQ(shell("ls").out, "again.rwd\nrun.rwd\nrun.rwd.partial\n");
}

TEST_F(Recover, IsNotNeededAfterCtrlC) {
  EXPECT_THAT(shell(start_long_run + "kill -INT $!; wait $!"), FailsWith(1, "interrupted"));
  EXPECT_EQ(ok("replay run.rwd.partial")["stopped"], "interrupted");
}

TEST_F(Recover, IsNotNeededAfterTwoSignalsThatComeAsOne) {
  EXPECT_THAT(shell(start_long_run + "for i in {1..99}; do kill $! 2>&-; done; wait $!"),
              FailsWith(1, "interrupted"));
  EXPECT_THAT(cli("replay run.rwd.partial"), Passes());
}

TEST_F(Recover, SavesWhatFittedOnAFullDiskAndTheOlderFileIsUntouched) {
  scratch.write("run.rwd", "older");
  EXPECT_THAT(shell("ulimit -f 30; rewind-cli record " + lab + " -o run.rwd"), FailsWith(2, "io"));
  EXPECT_EQ(read("run.rwd"), "older");
  EXPECT_GT(std::stoi(ok("recover run.rwd.partial -o saved.rwd")["ticks"]), 100);
}

}  // namespace
}  // namespace rwd::test
