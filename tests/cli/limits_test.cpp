// Each limit, as a user meets it: in a process that may not map more than 1 GiB.

#include "base/limits.h"

#include "file/recording.h"

#include "support/cli.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

class Limits : public Cli {
 protected:
  /// ASan maps terabytes, so it runs without the cap.
  [[nodiscard]] Ran capped(const std::string& arguments, int mebibytes = 1024) const {
    const std::string cap = RWD_SANITIZED ? "" : fmt::format("ulimit -v {}; ", mebibytes * 1024);
    return shell(cap + "rewind-cli " + arguments);
  }

  void expect_refusal(const std::string& arguments, const std::string& message) const {
    const Ran ran = capped(arguments);
    EXPECT_THAT(ran, FailsWith(2, "limit")) << message;
    EXPECT_THAT(ran.err, HasSubstr(message));
  }

  void expect_refusal_of(const std::string& name, const std::string& text,
                         const std::string& message) const {
    scratch.write(name, text);
    expect_refusal("record " + name + " -o run.rwd", message);
    EXPECT_FALSE(exists("run.rwd"));
  }

  /// A recording whose keyframes are changed.
  void forge_state(const std::function<void(State&)>& change) const {
    ok("record bullets --ticks 2 -o run.rwd");
    forge(scratch.path("run.rwd"), scratch.path("forged.rwd"),
          {.keyframe = [&](Keyframe& keyframe) { change(keyframe.state); }});
  }
};

/// Balls that all lie at the origin.
std::string heap_of(std::size_t count, const std::string& body = {},
                    const std::string& fixture = {}) {
  return "ticks = 2\n[world]\nbody_cap = 100000\n" +
         copies_of("[[body]]\n" + body + "\n[[body.fixture]]\ncircle = 1\n" + fixture + '\n',
                   count);
}

TEST_F(Limits, FileSize) {
  ASSERT_EQ(shell("truncate -s 8G huge.toml").status, 0);
  expect_refusal("record huge.toml -o run.rwd", "limit of 16 MiB");
}

TEST_F(Limits, Nesting) {
  const std::string open(1'000'000, '[');
  expect_refusal_of("a.toml", "a = " + open, "limit of 64 levels");
  expect_refusal_of("a.json", R"({"body": )" + open, "limit of 64 levels");
}

TEST_F(Limits, TablesThatTheTomlParserWouldSearch) {
  std::string names;
  for (std::size_t i = 0; i <= limits::toml_table_names; ++i)
    names += fmt::format("[['t{}']]\n", i);
  expect_refusal_of("a.toml", names, "a.toml:1001:10: more than the limit of 1000 different");
  expect_refusal_of("a.toml", copies_of("[[a.b.c]]\n", limits::toml_key_dots / 2 + 1),
                    "250000 dots");
}

TEST_F(Limits, Bodies) {
  expect_refusal_of("a.toml", copies_of("[[body]]\n", limits::bodies + 1), "100001 bodies");
  expect_refusal_of("a.json", R"({"body": [)" + copies_of("{},", limits::bodies) + "{}]}",
                    "100001 bodies");
  forge_state([](State& state) { state.bodies.resize(limits::bodies + 1); });
  expect_refusal("replay forged.rwd", "body count 100001");
}

TEST_F(Limits, Vertices) {
  expect_refusal_of(
      "a.toml",
      "[[body]]\nfixture = [{chain = [" + copies_of("[0, 0],", limits::vertices + 1) + "]}]",
      "values");
  forge_state([](State& state) { state.vertices.resize(limits::vertices + 1); });
  expect_refusal("replay forged.rwd", "vertex count 1000001");
}

TEST_F(Limits, IterationsSubStepsAndTicks) {
  for (const std::string& key : Words{"velocity_iterations", "position_iterations", "sub_steps"})
    expect_refusal_of("a.toml", "[[body]]\n[world]\n" + key + " = 2000000000", key);
  expect_refusal_of("a.toml", "ticks = 100000001\n[[body]]", "100000000");
  expect_refusal("record bullets --ticks 100000001 -o run.rwd", "100000000");
  forge_state([](State& state) { state.settings.sub_steps = limits::sub_steps + 1; });
  expect_refusal("replay forged.rwd", "sub_steps");
}

TEST_F(Limits, DecompressedSize) {
  ASSERT_EQ(shell("truncate -s 129M zeros && zstd -q1 zeros").status, 0);
  const std::string frame = read("zeros.zst");
  const Preamble preamble = make_preamble(recording_magic);
  const ChunkHead head = make_chunk_head(ChunkKind::Header, std::as_bytes(std::span(frame)));
  const Footer footer = make_footer(sizeof preamble);
  const auto text = [](const auto& value) {
    return std::string(reinterpret_cast<const char*>(&value), sizeof value);
  };
  scratch.write("bomb.rwd", text(preamble) + text(head) + frame + text(footer));
  expect_refusal("replay bomb.rwd", "limit of 128 MiB");
}

TEST_F(Limits, BodiesOnTopOfEachOther) {
  expect_refusal_of("a.toml", heap_of(20'000), "1000000 new contacts");
  expect_refusal_of("a.toml", heap_of(6'000, "type = 'static'"), "16000000 new overlaps");
  expect_refusal_of(
      "a.toml",
      heap_of(1) + copies_of("[[input]]\ntick = 1\ndo = 'spawn_ball'\nposition = [7, 8]\n", 2'000),
      "tick 2: too many fixtures lie on top of each other");
}

TEST_F(Limits, DoNotCountContactsThatAFilterRulesOut) {
  scratch.write("sparks.toml", heap_of(1'500, "", "group_index = -1"));
  EXPECT_THAT(capped("record sparks.toml -o run.rwd"), Passes());
}

TEST_F(Limits, ManyJobsFitUnderTheCapAndMakeDoWithFewDescriptors) {
  ok("record bullets --ticks 300 --keyframe-interval 1 -o run.rwd");
  EXPECT_THAT(capped("replay run.rwd --jobs 64"), Passes());
  if (RWD_SANITIZED) return;  // UBSan needs descriptors of its own to check a virtual call.
  EXPECT_THAT(shell("ulimit -n 24; rewind-cli replay run.rwd --jobs 64"), Passes());
}

TEST_F(Limits, MemoryThatRunsOutInsideBox2DIsNoCrash) {
  if (RWD_SANITIZED) GTEST_SKIP() << "needs the cap";
  scratch.write("a.toml", heap_of(1'000));
  for (const std::string& arguments : Words{"record a.toml -o run.rwd", "sweep a.toml --seeds 1"}) {
    const Ran ran = capped(arguments, 128);
    EXPECT_THAT(ran, FailsWith(2, "limit"));
    EXPECT_THAT(ran.err, HasSubstr("tick 1: out of memory"));
  }
}

TEST_F(Limits, MemoryThatRunsOutInAnyJobIsNoAbort) {
  if (RWD_SANITIZED) GTEST_SKIP() << "needs the cap";
  ok("record bullets --ticks 2 --keyframe-interval 1 -o run.rwd");
  forge(scratch.path("run.rwd"), scratch.path("forged.rwd"),
        {.keyframe = [](Keyframe& keyframe) { keyframe.state.moves.resize(20'000'000); }});
  const Ran ran = capped("replay forged.rwd --jobs 3", 128);
  EXPECT_THAT(ran, FailsWith(2, "limit"));
  EXPECT_THAT(ran.err, HasSubstr("out of memory"));
}

}  // namespace
}  // namespace rwd::test
