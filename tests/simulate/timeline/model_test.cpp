#include "box2d2/state/digest.h"
#include "scenario/random.h"

#include "simulate/timeline/rig.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

/// Makes random calls on a timeline, and keeps its own list of the surviving branch's commands.
class TimelineModel : public testing::TestWithParam<int> {
 protected:
  TimelineModel() {
    rig.on_tick = [this](const View&, Batch& batch) {
      if (random.below(4) == 0) batch.command(asked.emplace_back(random_command()));
      return misbehave(60);
    };
    rig.on_derive = [this] { must(misbehave(90)); };
    rig.on_event = [this] { must(misbehave(90)); };
    rig.on_check = [this] { return misbehave(40); };
    rig.on_show = [this](const View& view) {
      EXPECT_EQ(digest_of(view.bodies()), digests.at(view.tick()));
      EXPECT_EQ(view.get(rig.doubled), 2 * view.tick());
      return misbehave(20);
    };
  }

  Result<> misbehave(std::uint64_t one_in) {
    if (rig.status().tick == 0) return {};  // Not while it starts.
    const std::uint64_t choice = random.below(3 * one_in);
    if (choice == 0) return Error();
    if (choice == 1) throw std::runtime_error("thrown");
    if (choice == 2) static_cast<void>(rig->advance());
    return {};
  }

  Command random_command() {
    constexpr std::array kinds{CommandKind::Fling, CommandKind::SpawnBall, CommandKind::Freeze,
                               CommandKind::Unfreeze, CommandKind::ClearSpawned};
    return {.kind = kinds.at(random.below(kinds.size())),
            .target = static_cast<Id>(random.below(6)),
            .vector = {random.between(-2, 2), random.between(1, 3)},
            .scalar = 0.3F};
  }

  Result<> tick(Result<> (Timeline::*call)()) {
    asked = posted;
    Result<> result = (*rig.timeline.*call)();
    if (result || result.error().reason != Reason::Refused) posted.clear();
    if (result) {
      branch.push_back({asked});
      digests.push_back(must(oracle.advance(branch.back())).digest);
    }
    return result;
  }

  Result<> confirm() {
    const Tick target = rig.status().preview_tick;
    Result<> result = rig->confirm();
    if (!result) return result;
    branch.resize(target);
    digests.resize(target + 1);
    oracle = simulate(scenario, 0);
    for (const Input& input : branch) must(oracle.advance(input));
    return result;
  }

  Result<> random_call() {
    const Command command = random_command();
    Result<> result;
    switch (random.below(20)) {
      case 0:
        result = rig->begin();
        if (result) posted.clear();
        return result;
      case 1:
      case 2:
      case 3:
        return rig->preview(static_cast<Tick>(random.below(14)));
      case 4:
        return confirm();
      case 5:
        return rig->cancel();
      case 6:
        return rig->correct();
      case 7:
        return random.below(3) == 0 ? rig->suspend() : rig->resume();
      case 8:
        return tick(&Timeline::debug_step);
      case 9:
      case 10:
        result = rig.post(command);
        if (result) posted.push_back(command);
        return result;
      default:
        return tick(&Timeline::advance);
    }
  }

  const std::string toml =
      "[[body]]\ntype = \"static\"\n[[body.fixture]]\nloop = [[-3, 0], [-3, 9], [3, 9], [3, 0]]\n"
      "[[body]]\nposition = [0, 0.5]\n[[body.fixture]]\nbox = [0.5, 0.5]\n"
      "[[body]]\nposition = [0.2, 1.5]\n[[body.fixture]]\nbox = [0.5, 0.5]";
  Scratch scratch;
  Random random{static_cast<std::uint64_t>(GetParam())};
  Scenario scenario = scenario_from(toml);
  Simulation oracle = simulate(scenario, 0);
  std::vector<Input> branch;
  std::vector<std::uint64_t> digests{oracle.digest()};
  std::vector<Command> posted, asked;
  Rig rig{scratch.write("s.toml", toml), 12, 5};
};

TEST_P(TimelineModel, TheLiveWorldIsAlwaysTheSurvivingBranchAndRefusalsChangeNothing) {
  int confirms = 0;
  for (int call = 0; call < 20000; ++call) {
    SCOPED_TRACE(call);
    TimelineStatus before = rig.status();
    const Result<> result = random_call();
    const TimelineStatus after = rig.status();
    if (!result && result.error().reason == Reason::Refused) {
      before.dropped = after.dropped;
      ASSERT_TRUE(after == before);
    }
    if (!result) {
      ASSERT_EQ(after.revision, before.revision);
    }
    confirms += after.epoch > before.epoch ? 1 : 0;
    const View view = must(rig->present());
    ASSERT_EQ(digest_of(view.bodies()), oracle.digest());
    ASSERT_EQ(view.get(rig.score), oracle.tick());
    ASSERT_EQ(rig.ring.size(), after.count);
  }
  EXPECT_GT(confirms, 30);
}

INSTANTIATE_TEST_SUITE_P(Seeds, TimelineModel, testing::Range(1, 7));

}  // namespace
}  // namespace rwd::test
