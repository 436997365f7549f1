#include "run/float_mode.h"

#include <cfenv>

#include "rwd/rwd.h"

#include "support/cli.h"
#include "support/runs.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using FloatingPoint = Cli;

TEST_F(FloatingPoint, AChangedModeIsNamedByEverythingThatSteps) {
  struct Idle final : Game {
    void update(Tick /*tick*/) override {}
  } game;
  Yard yard;
  Rollback ring(yard.world, game, {.window_ticks = 4});
  must(ring.advance());
  const Snapshot saved = capture(yard.world);
  Simulation simulation = simulate(rewind_lab(), 1);
  Timeline timeline = must(Timeline::open("bridge"));
  must(timeline.start());
  const std::vector<std::pair<FloatMode, std::string>> modes{
      {{.rounding = Rounding::Upward}, "rounding = upward"},
      {{.flush_to_zero = true}, "flush_to_zero = true"}};
  for (const auto& [mode, name] : modes) {
    const ScopedFloatMode changed(mode);
    for (const std::string& result :
         {outcome(simulation.advance({})), outcome(ring.advance()),
          outcome(restore(yard.world, saved)), outcome(timeline.advance())}) {
      EXPECT_THAT(result, testing::AllOf(testing::StartsWith("float_mode"), HasSubstr(name)));
    }
  }
  EXPECT_EQ(outcome(timeline.advance()), "ok");
}

TEST_F(FloatingPoint, AGameReplaysInItsOwnModeAndDiffNamesIt) {
  for (const std::string& name : Words{"plain.rwd", "changed.rwd"}) {
    Yard yard;
    Recorder recorder(yard.world, scratch.path(name));
    for (int tick = 0; tick < 60; ++tick) {
      std::fesetround(tick >= 20 && name == "changed.rwd" ? FE_TOWARDZERO : FE_TONEAREST);
      recorder.step(0.016F, 8, 3);
    }
    std::fesetround(FE_TONEAREST);
    must(recorder.close());
  }
  EXPECT_THAT(cli("replay changed.rwd"), Passes());
  EXPECT_EQ(cli("diff plain.rwd changed.rwd")["input_field"], "float_mode.rounding");
}

}  // namespace
}  // namespace rwd::test
