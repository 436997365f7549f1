#include "check/recordings/record.h"
#include "timeline/impl.h"

#include "simulate/timeline/rig.h"

namespace rwd::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(TimelineHistory, ExtraKeyframesOfARecordingEndWhereABranchLeavesIt) {
  const Scratch scratch;
  Scenario scenario = must(load_scenario("pyramid_stack"));
  scenario.ticks = 90;
  must(record(scenario, scratch.path("run.rwd")));
  const auto timeline = must(Timeline::Impl::open(scratch.path("run.rwd"), {}));
  must(timeline->start(no_progress, interactive_keyframe_bytes));
  must(timeline->begin());
  must(timeline->preview(20));
  EXPECT_EQ(timeline->status().restore_steps, 0);
  EXPECT_EQ(timeline->shown().digest(), must(timeline->entry(20)).digest);
  must(timeline->confirm());
  must(timeline->post(
      {.epoch = 1,
       .command = Command{.kind = CommandKind::Fling, .target = 9, .vector = {40, 60}}}));
  for (int i = 0; i < 10; ++i) must(timeline->advance());
  must(timeline->begin());
  must(timeline->preview(3));
  EXPECT_EQ(timeline->status().restore_steps, 7);
  EXPECT_EQ(timeline->shown().digest(), must(timeline->entry(3)).digest);
}

TEST(TimelineHistory, CapacityCountsCommitsAndTheOldestCanBePreviewed) {
  Rig rig;
  EXPECT_EQ(why(rig->begin()), "no_history");
  rig.advance(333);
  EXPECT_EQ(rig.status().count, 201U);
  EXPECT_EQ(rig.status().window_from, 133);
  EXPECT_EQ(rig.ring.size(), 201U);
  rig.preview(200);
  EXPECT_EQ(rig.status().restore_steps, 33);
  EXPECT_EQ(why(rig->preview(201)), "outside_window");
}

TEST(TimelineHistory, CanBeOffButNotOne) {
  Rig rig("bridge", 0);
  rig.advance(60);
  EXPECT_EQ(rig.status().mode, HistoryMode::Disabled);
  EXPECT_EQ(why(rig->begin()), "no_history");
  EXPECT_THAT(outcome(Timeline::open("bridge", {.capacity = 1})), testing::StartsWith("usage"));
}

TEST(TimelineHistory, ASwitchStartsAnEpochAndTheWindow) {
  Rig rig;
  rig.advance(7);
  must(rig->post({.command = Command{.kind = CommandKind::SwitchPreset}, .preset = "bridge"}));
  rig.advance(3);
  EXPECT_EQ(rig.status().epoch, 1U);
  EXPECT_EQ(rig.status().window_from, 8);
  EXPECT_EQ(rig.ring.size(), 3U);
  EXPECT_FALSE(rig->find_body("box1"));
}

TEST(TimelinePreview, ShowsHistoryWithEachKindOfSlotAndChangesNothing) {
  Rig rig;
  rig.advance(30);
  must(rig.post(fling_top));
  const TimelineStatus before = rig.status();
  const std::size_t events = rig.events.size();
  std::vector<Tick> values;
  rig.on_show = [&](const View& view) {
    values = {view.get(rig.score), view.get(rig.doubled), view.get(rig.flash),
              view.get(rig.volume)};
    return Result<>();
  };
  rig.preview(10);
  EXPECT_THAT(values, ElementsAre(20, 40, -1, 5));
  EXPECT_EQ(why(rig->advance()), "previewing");
  EXPECT_EQ(why(rig.post(fling_top)), "previewing");
  must(rig->cancel());
  EXPECT_THAT(values, ElementsAre(30, 60, 7, 9));

  TimelineStatus expected = before;
  expected.pending = 0;
  expected.dropped = 1;
  expected.restore_steps = 20;
  EXPECT_TRUE(rig.status() == expected);
  EXPECT_EQ(rig.system_runs, 30);
  EXPECT_EQ(rig.events.size(), events);
  EXPECT_EQ(rig->trace(0).size(), events);
}

TEST(TimelinePreview, CancelSkipsTheBindingIfNothingWasShown) {
  Rig rig;
  rig.advance(2);
  must(rig->begin());
  EXPECT_EQ(why(rig->confirm()), "at_present");
  must(rig->cancel());
  EXPECT_TRUE(rig.shown.empty());
  EXPECT_EQ(why(rig->preview(1)), "not_previewing");
}

TEST(TimelineConfirm, BranchesInANewEpochAndTheScriptRunsAgain) {
  Rig rig(source_path("scenarios/rewind-lab.toml"));
  rig.advance(120);
  const TimelineStatus first = rig.status();
  const std::size_t events = rig->trace(0).size();
  const Commit source = must(rig->entry(80));
  rig.preview(80);
  must(rig->confirm());

  const Commit head = must(rig->entry(0));
  EXPECT_EQ(head.tick, 40);
  EXPECT_EQ(head.epoch, 1U);
  EXPECT_GT(head.revision, first.revision);
  EXPECT_GT(head.sequence, 121U);
  EXPECT_EQ(head.origin->revision, source.revision);
  EXPECT_EQ(rig.ring.size(), 41U);
  EXPECT_TRUE(rig->trace(40).empty());
  EXPECT_EQ(must(rig->present()).get(rig.volume), 5);
  EXPECT_EQ(why(rig->post({.epoch = 0})), "wrong_epoch");
  rig.advance(80);
  EXPECT_EQ(rig.status().digest, first.digest);
  EXPECT_EQ(rig->trace(0).size(), events);
}

TEST(TimelineBinding, ARefusalThrowOrReentryFaultsUntilCorrected) {
  for (int how = 0; how < 3; ++how) {
    Rig rig;
    rig.advance(9);
    rig.preview(2);
    TimelineStatus expected = rig.status();
    rig.on_show = [&](const View&) -> Result<> {
      if (how == 0) return Error();
      if (how == 1) throw std::runtime_error("no");
      EXPECT_EQ(why(rig->cancel()), "reentered");
      return {};
    };
    EXPECT_FALSE(how == 1 ? rig->preview(5) : rig->confirm());
    expected.binding_fault = true;
    expected.can_confirm = false;
    EXPECT_TRUE(rig.status() == expected);
    EXPECT_EQ(why(rig->cancel()), "binding_fault");
    EXPECT_FALSE(rig->correct());
    rig.on_show = {};
    must(rig->correct());
    EXPECT_THAT(rig.shown.back(), Pair(Showing::Correction, 9));
    EXPECT_EQ(why(rig->correct()), "no_binding_fault");
    EXPECT_EQ(why(rig->advance()), "ok");
  }
}

TEST(TimelineBinding, AFailedCheckIsACleanRefusalAndCorrectClearsOnlyItsFault) {
  Rig rig;
  rig.advance(9);
  rig.on_tick = [](const View&, Batch&) { return Error(); };
  EXPECT_FALSE(rig->advance());
  rig.preview(3);
  rig.on_check = [] { return Error(); };
  EXPECT_EQ(why(rig->confirm()), "binding_refused");
  EXPECT_FALSE(rig.status().binding_fault);
  rig.on_check = {};
  rig.on_show = [](const View& view) { return view.tick() == 9 ? Result<>() : Error(); };
  EXPECT_FALSE(rig->confirm());
  must(rig->correct());
  EXPECT_TRUE(rig.status().tick_fault);
}

}  // namespace
}  // namespace rwd::test
