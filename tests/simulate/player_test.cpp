#include "box2d2/replay/player.h"

#include "check/recordings/record.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

TEST(Player, ExtraKeyframesShortenSeeksAsFarAsTheirMemoryGoes) {
  const Scratch scratch;
  Scenario scenario = rewind_lab();
  scenario.ticks = 200;
  must(record(scenario, scratch.path("run.rwd")));
  const Recording recording = must(Recording::open(scratch.path("run.rwd")));
  const auto most_steps = [&](std::size_t cache_bytes) {
    Player player(recording, cache_bytes);
    must(player.start());
    must(player.play_to(200));
    Tick most = 0;
    for (Tick tick = 199; tick > 0; tick -= 3) most = std::max(most, must(player.seek(tick)).steps);
    return most;
  };
  EXPECT_EQ(most_steps(0), 49);
  EXPECT_THAT(most_steps(200'000), testing::AllOf(testing::Gt(2), testing::Lt(25)));
  EXPECT_EQ(most_steps(10'000'000), 0);
}

}  // namespace
}  // namespace rwd::test
