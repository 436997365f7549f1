#include "file/recording.h"

#include <cstring>

#include "check/recordings/record.h"
#include "check/recordings/replay.h"
#include "file/tick_reader.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Format : public Cli {
 protected:
  Format() {
    Scenario scenario = scenario_from(
        "[[body]]\nname = \"ball\"\nposition = [-0.0, 2]\n[[body.fixture]]\ncircle = 1\n"
        "[[input]]\ntick = 3\ndo = \"fling\"\nbody = 0\nimpulse = [1, 2]");
    scenario.ticks = 12;
    must(record(scenario, path, {.keyframe_interval = 5}));
    bytes = read_bytes(path);
  }

  std::string replay_bytes(const std::string& content) const {
    return outcome(replay(scratch.write("copy.rwd", content)));
  }

  std::string path = scratch.path("run.rwd");
  std::string bytes;
};

TEST_F(Format, EverySingleByteChangeIsDamage) {
  ASSERT_EQ(replay_bytes(bytes), "ok");
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    for (const int mask : {0x01, 0x80}) {
      std::string changed = bytes;
      changed[i] = static_cast<char>(changed[i] ^ mask);
      ASSERT_THAT(replay_bytes(changed), StartsWith("damaged")) << "byte " << i;
    }
  }
}

TEST_F(Format, EveryTruncationAndAnyAppendixIsDamage) {
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_THAT(replay_bytes(bytes.substr(0, size)), StartsWith("damaged")) << size << " bytes";
  }
  EXPECT_THAT(replay_bytes(bytes + bytes), StartsWith("damaged"));
  EXPECT_THAT(replay_bytes(bytes.substr(0, bytes.size() - 30)),
              HasSubstr("ticks 0 to 12 are intact"));
}

TEST_F(Format, ANewerVersionSaysToUpgrade) {
  Preamble preamble{recording_magic, format_version + 1};
  preamble.checksum = static_cast<std::uint32_t>(hash(bytes_of(preamble).first(12)));
  std::memcpy(bytes.data(), &preamble, sizeof preamble);
  EXPECT_THAT(replay_bytes(bytes), HasSubstr("Upgrade Rewind"));
}

TEST_F(Format, ValuesThatWouldHarmBox2DAreRefusedDespiteGoodChecksums) {
  const std::vector<Forgery> forgeries{
      {.header = [](Header& header) { header.scene->bodies[0].fixtures[0].def.radius = -1; }},
      {.header =
           [](Header& header) { header.scene->bodies[0].def.type = static_cast<BodyType>(9); }},
      {.step = [](Tick, Input& input,
                  StepResult&) { input.commands = {{.kind = CommandKind::SwitchPreset}}; }},
      {.keyframe = [](Keyframe& keyframe) { keyframe.state.world.tree_root = 4000; }}};
  for (const Forgery& forgery : forgeries) {
    forge(path, scratch.path("forged.rwd"), forgery);
    EXPECT_THAT(replay_bytes(read("forged.rwd")), StartsWith("damaged"));
  }
}

TEST_F(Format, TheChainFollowsItsFormulaAndResumesAnywhere) {
  const Recording recording = must(Recording::open(path));
  TickReader ticks(recording);
  std::array<std::uint64_t, 2> link{};
  for (Tick tick = 0; tick <= 12; ++tick) {
    link[1] = must(ticks.digest_at(tick));
    link[0] = hash(bytes_of(link));
    EXPECT_EQ(must(TickReader(recording).chain_at(tick)), link[0]);
  }
  EXPECT_EQ(recording.index().chain, link[0]);
}

TEST_F(Format, StockToolsReadAChunkWithTheSchemas) {
  const File file = must(File::open(path));
  Buffer frame;
  must(read_chunk(file, sizeof(Preamble), frame));
  scratch.write("header.bin.zst", {reinterpret_cast<const char*>(frame.data()), frame.size()});
  const Ran ran = shell(
      "zstd -dq header.bin.zst && flatc --json --raw-binary --root-type rwd.Header "
      "\"$SOURCE/schemas/recording.fbs\" -- header.bin && cat header.json");
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("keyframe_interval: 5"),
                                      HasSubstr("name: \"ball\""), HasSubstr("x: -0.0")))
      << ran;
}

}  // namespace
}  // namespace rwd::test
