// What a recorder does with its files, on any platform.

#include "system/files.h"

#include <algorithm>

#include "file/framing.h"
#include "rwd/record.h"
#include "schema/recording.h"

#include "support/chaos.h"
#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class RecorderFiles : public testing::Test {
 protected:
  RecorderFiles() { chaos.populate(); }

  Recorder record(const std::string& to, int steps, const RecorderOptions& options = {}) {
    Recorder recorder(chaos.world, to, options);
    for (int tick = 0; tick < steps; ++tick) {
      chaos.edit(tick);
      recorder.step(1.0F / 60, 8, 3);
    }
    return recorder;
  }

  /// Reads every chunk, and so checks every byte.
  static Tick ticks_in(const std::string& name) {
    const File file = must(File::open(name));
    Tick ticks = 0;
    Buffer frame;
    for (std::uint64_t at = sizeof(Preamble); at + sizeof(Footer) < file.size();
         at += sizeof(ChunkHead) + frame.size()) {
      if (must(read_chunk(file, at, frame)) != ChunkKind::Ticks) continue;
      TickBlock block;
      must(decode(frame, block));
      ticks += std::ssize(block.digests);
    }
    return ticks;
  }

  Scratch scratch;
  std::string path = scratch.path("größe 走る.rwd");
  Chaos chaos{1};
};

TEST_F(RecorderFiles, ThePartialFileIsReadableAndReplacesAnOlderOneOnlyWhenClosed) {
  must(record(path, 10).close());
  Recorder recorder = record(path, 60);
  EXPECT_EQ(ticks_in(path), 10);
  EXPECT_EQ(ticks_in(path + ".partial"), 50);
  must(recorder.close());
  EXPECT_EQ(ticks_in(path), 60);
  const std::filesystem::directory_iterator files(system::to_path(scratch.path()));
  EXPECT_EQ(files->path().filename(), u8"größe 走る.rwd");
  EXPECT_EQ(std::ranges::distance(files, std::filesystem::directory_iterator()), 1);
}

TEST_F(RecorderFiles, ThePartialFilesOfTheLastFiveCrashesAreKept) {
  for (int crash = 1; crash <= 7; ++crash) {
    scratch.write("run.rwd.partial", copies_of(std::to_string(crash), 1 << 16));
    must(record(scratch.path("run.rwd"), 3).close());
    EXPECT_EQ(ticks_in(scratch.path("run.rwd")), 3);
  }
  for (int age = 1; age <= 5; ++age) {
    EXPECT_EQ(read_bytes(scratch.path(fmt::format("run.rwd.partial.{}", age))),
              copies_of(std::to_string(8 - age), 1 << 16));
  }
  const std::filesystem::directory_iterator files(system::to_path(scratch.path()));
  EXPECT_EQ(std::ranges::distance(files, std::filesystem::directory_iterator()), 6);
}

TEST_F(RecorderFiles, ShortCrashesDoNotPushOutALongOne) {
  for (int crash = 1; crash <= 8; ++crash) {
    scratch.write("run.rwd.partial", crash == 1 ? "a long run" : std::to_string(crash));
    must(record(scratch.path("run.rwd"), 3).close());
  }
  EXPECT_EQ(read_bytes(scratch.path("run.rwd.partial.5")), "a long run");
  EXPECT_EQ(read_bytes(scratch.path("run.rwd.partial.4")), "5");
}

TEST_F(RecorderFiles, CanBeOpenedAnewForEachWrite) {
  for (const int steps : {7, 9}) {
    must(record(path, steps, {.flush_interval = 1, .keep_file_open = false}).close());
    EXPECT_EQ(ticks_in(path), steps);
  }
}

TEST_F(RecorderFiles, ASecondWriterIsRefused) {
  Recorder first = record(path, 3);
  b2World other({0, 0});
  Recorder second(other, path);
  second.step(1.0F / 60, 8, 3);
  EXPECT_THAT(outcome(second.close()), HasSubstr("another process is writing it"));
  must(first.close());
  EXPECT_EQ(ticks_in(path), 3);
}

TEST_F(RecorderFiles, AnErrorNamesItsCause) {
  EXPECT_THAT(outcome(record(scratch.path("missing/run.rwd"), 1).close()),
              HasSubstr("No such file or directory"));
  scratch.write("folder/file", "");
  EXPECT_THAT(outcome(record(scratch.path("folder"), 1).close()), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace rwd::test
