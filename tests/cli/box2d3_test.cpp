// The stock program on files that Box2D 3 has made. tests/box2d3/samples says what each is.

#include "file/stored_snapshot.h"
#include "rwd/capture.h"

#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class Box2d3Files : public Cli {
 protected:
  void SetUp() override {
    ASSERT_EQ(
        shell(R"(cp "$SOURCE"/tests/data/box2d3/* "$SOURCE"/tests/corpus/v3/box2d3* .)").status, 0);
  }

  [[nodiscard]] Buffer bytes_in(const std::string& name) const {
    return must(must(File::open(scratch.path(name))).read_all());
  }

  /// The facts that say where and why.
  [[nodiscard]] std::string diff_with_plain(const std::string& arguments) const {
    const Ran ran = cli("diff plain.rwd " + arguments);
    EXPECT_THAT(ran, FailsWith(1, "diverged"));
    return fmt::format("{} {} {} {}", ran["tick"], ran["cause"], ran["input_name"],
                       ran["input_field"]);
  }
};

TEST_F(Box2d3Files, DiffNamesTheTickBodyFieldAndEditOfTheDuelsDesync) {
  const Ran ran = cli("diff box2d3-host.rwd box2d3-guest.rwd");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_THAT(ran.verdict(),
              HasSubstr(" tick=156 cause=input input_tick=155 body=7 field=linear_velocity.x "));
  EXPECT_THAT(ran.err,
              HasSubstr(R"(The inputs differ at tick 155, in body 7 "host" linear_velocity.x)"));
  EXPECT_EQ(ok("diff box2d3-host.rwd box2d3-host.rwd")["compared"], "241");
}

TEST_F(Box2d3Files, DiffNamesEachKindOfCause) {
  EXPECT_EQ(diff_with_plain("gravity.rwd"), "0 scene <none> <none>");
  EXPECT_EQ(diff_with_plain("friction.rwd"), "21 input ground shapes[1].friction");
  EXPECT_EQ(diff_with_plain("motor.rwd"), "21 input <none> revolute.motor_speed");
  EXPECT_EQ(diff_with_plain("sub-steps.rwd"), "21 input <none> sub_steps");
  EXPECT_EQ(diff_with_plain("confetti.rwd"), "4 input confetti exists");
  EXPECT_EQ(diff_with_plain("sleep.rwd"), "21 input sled awake");
  EXPECT_EQ(diff_with_plain("fixed-rotation.rwd"), "21 input sled fixed_rotation");
  EXPECT_THAT(cli("diff plain.rwd replaced.rwd").err,
              HasSubstr("in body 2 name: sled against newcomer."));
  EXPECT_THAT(cli("diff plain.rwd callback.rwd --ignore mill").err, HasSubstr("pre-solve"));
  EXPECT_EQ(diff_with_plain("callback.rwd"), "21 step <none> <none>");
  EXPECT_EQ(diff_with_plain("callback-workers.rwd"), "21 workers <none> <none>");
  EXPECT_THAT(cli("diff plain.rwd callback-workers.rwd").err,
              HasSubstr("likeliest cause is that a world has 4 workers"));
}

TEST_F(Box2d3Files, AnEditThatMovesNothingFailsUnlessOnlyPosesCount) {
  EXPECT_EQ(diff_with_plain("dormant.rwd"), "21 input ground angular_damping");
  EXPECT_EQ(ok("diff plain.rwd dormant.rwd --no-strict")["hidden_tick"], "21");
  EXPECT_EQ(diff_with_plain("dormant-kick.rwd --no-strict"), "31 input sled linear_velocity.y");
}

TEST_F(Box2d3Files, AFilterPairsBodiesAndShapesWhoseSlotsDiffer) {
  EXPECT_THAT(cli("diff plain.rwd confetti.rwd --ignore confetti"), Passes());
  EXPECT_THAT(cli("diff confetti.rwd plain.rwd --ignore confetti"), Passes());
  EXPECT_EQ(diff_with_plain("confetti-friction.rwd --ignore confetti"),
            "21 input ground shapes[1].friction");
  EXPECT_EQ(diff_with_plain("dormant.rwd --ignore sled"), "21 input ground angular_damping");
  EXPECT_EQ(diff_with_plain("confetti.rwd --ignore sled"), "4 input confetti exists");
  EXPECT_THAT(cli("diff plain.rwd motor.rwd --ignore mill"), Passes());
}

TEST_F(Box2d3Files, ReplayAndGateSayThatTheyDidNotSimulate) {
  const Ran ran = ok("replay box2d3-host.rwd");
  EXPECT_EQ(ran["simulated"], "false");
  EXPECT_EQ(ran["ticks"], "240");
  EXPECT_THAT(ran.err, HasSubstr("nothing was simulated"));
  EXPECT_EQ(ok("replay plain.rwd --to-tick 20 --dump at.txt")["from_keyframe"], "16");
  EXPECT_THAT(read("at.txt"), HasSubstr(R"("name": "sled")"));
  EXPECT_EQ(ok("gate .")["unsimulated"], "16");
}

TEST_F(Box2d3Files, ExportsPosesAndEvents) {
  ok("export confetti.rwd --as csv -o poses.csv");
  EXPECT_THAT(read("poses.csv"), HasSubstr("\n0,2,sled,0.0,0.5,0.0,6.0,0.0,"));
  EXPECT_THAT(read("poses.csv"), HasSubstr("cuts short: \ufffd\","));
  EXPECT_THAT(cli("diff confetti.rwd poses.csv"), Passes());
  EXPECT_THAT(cli("diff confetti-friction.rwd poses.csv"), FailsWith(1, "diverged"));
  ok("export confetti.rwd --as trace -o trace.jsonl");
  EXPECT_EQ(shell("grep confetti trace.jsonl | tr -d ' ' | cut -d, -f1,2").out,
            "{\"tick\":4,\"event\":\"spawn\"\n{\"tick\":9,\"event\":\"removal\"\n");
}

TEST_F(Box2d3Files, SweepComparesAProgramsRecordings) {
  const std::string sweep = "sweep --seeds 1 --interleavings again -- sh -c ";
  EXPECT_THAT(cli(sweep + R"('cp plain.rwd "$0"' {out})"), Passes());
  const Ran ran = cli(sweep + R"('mkdir ran && cp plain.rwd "$0" || cp friction.rwd "$0"' {out})");
  EXPECT_THAT(ran.out, HasSubstr("input_field=shapes[1].friction"));
}

TEST_F(Box2d3Files, WhatTakesASimulationIsRefused) {
  for (const char* command :
       {"oracle plain.rwd", "serve plain.rwd --port 0", "timeline plain.rwd </dev/null"}) {
    const Ran ran = cli(command);
    EXPECT_THAT(ran, FailsWith(2, "bad_input"));
    EXPECT_THAT(ran.err, HasSubstr("a recording of Box2D 3"));
  }
  EXPECT_THAT(cli(R"(diff plain.rwd "$SOURCE/tests/corpus/v3/game.rwd")").err,
              HasSubstr("never give the same run"));
  EXPECT_THAT(Snapshot::from_bytes(bytes_in("box2d3.snapshot")).error().message,
              HasSubstr("it is Box2D 3"));
}

TEST_F(Box2d3Files, TwoSnapshotsDifferInAHiddenField) {
  EXPECT_EQ(ok("info box2d3.snapshot")["checksum"], "181dba2f6b1b978e");
  StoredSnapshot stored;
  must(decode_snapshot(bytes_in("box2d3.snapshot"), stored));
  stored.box2d3->rows.color_contact_sims.at(0).manifold.point1.normal_impulse = 9;
  const Buffer bytes = must(encode_snapshot(stored));
  scratch.write("other.snapshot",
                std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  const Ran ran = cli("diff box2d3.snapshot other.snapshot");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_THAT(ran["field"], testing::EndsWith(".manifold.point1.normal_impulse"));
}

}  // namespace
}  // namespace rwd::test
