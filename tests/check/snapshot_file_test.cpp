#include "base/text.h"

#include "support/cli.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class SnapshotFiles : public Cli {
 protected:
  SnapshotFiles() {
    yard.step(30);
    dump("a.bin");
  }

  void dump(const std::string& name, int score = 48) {
    must(must(File::create(scratch.path(name)))
             .write(must(capture(yard.world, bytes_of(score)).to_bytes())));
  }

  Yard yard;
};

TEST_F(SnapshotFiles, InfoGivesTheChecksum) {
  const Ran ran = ok("info a.bin");
  EXPECT_EQ(ran["checksum"], hex_text(capture(yard.world, bytes_of(48)).checksum()));
  EXPECT_EQ(ran["bodies"], "13");
  EXPECT_EQ(ran["blob_bytes"], "4");
  EXPECT_THAT(cli("info \"$SOURCE/tests/corpus/v1/boxes.snapshot\""), Passes());
}

TEST_F(SnapshotFiles, DiffFailsWheneverTheChecksumsDiffer) {
  dump("same.rwd");
  EXPECT_THAT(cli("diff a.bin same.rwd"), Passes());
  dump("b.bin", 148);
  EXPECT_THAT(cli("diff a.bin b.bin").out, HasSubstr("cause=blob field=blob[0] a=48 b=148"));
  yard.balls[3]->GetFixtureList()->SetFriction(0.5F);
  dump("b.bin");
  const Ran hidden = cli("diff a.bin b.bin");
  EXPECT_THAT(hidden, FailsWith(1, "diverged"));
  EXPECT_EQ(hidden["field"], "fixtures[0].friction");
  EXPECT_EQ(hidden["user_data"], "103");
  EXPECT_THAT(hidden.err, HasSubstr("a.bin (a) and b.bin (b)"));
  yard.balls[5]->SetAngularVelocity(9);
  dump("b.bin");
  EXPECT_THAT(cli("diff a.bin b.bin").out, HasSubstr("body=6 field=angular_velocity"));
}

TEST_F(SnapshotFiles, DiffNamesAMissingBodyAndNotThoseAfterIt) {
  yard.world.DestroyBody(yard.balls[7]);
  dump("b.bin");
  const Ran ran = cli("diff a.bin b.bin");
  EXPECT_THAT(ran.out, HasSubstr("body=8 field=exists a=true b=false user_data=107 bodies=1"));
}

TEST_F(SnapshotFiles, ViewDrawsOneOrTwo) {
  EXPECT_EQ(ok("view a.bin -o page.html")["frames"], "1");
  EXPECT_THAT(cli("view a.bin --rollback -o page.html"), FailsWith(2, "usage"));
  yard.step();
  dump("b.bin");
  EXPECT_EQ(ok("view a.bin --against b.bin -o page.html")["diverged_tick"], "0");
}

TEST_F(SnapshotFiles, AreToldFromRecordingsAndFromDamage) {
  ok("record " + lab + " --ticks 5 -o run.rwd");
  EXPECT_THAT(cli("diff run.rwd a.bin"), FailsWith(2, "usage"));
  EXPECT_THAT(cli("replay a.bin").err, HasSubstr("it is a snapshot"));
  scratch.write("cut.bin", read("a.bin").substr(0, 99));
  for (const char* command : {"info cut.bin", "diff a.bin cut.bin", "view cut.bin -o page.html"}) {
    EXPECT_THAT(cli(command), FailsWith(2, "damaged"));
    EXPECT_THAT(cli(command).err, HasSubstr("cut.bin: the snapshot is cut short"));
  }
}

}  // namespace
}  // namespace rwd::test
