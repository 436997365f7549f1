#include "allocation_count.h"
#include "simulate/timeline/rig.h"
#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

TEST(TimelineTick, FollowsTheScenariosScriptAndCountsImpacts) {
  Rig rig(source_path("scenarios/rewind-lab.toml"));
  rig.advance(130);
  EXPECT_EQ(rig.status().digest, simulate(rewind_lab(), 130).digest());
  const View view = must(rig->present());
  const auto impacts = std::ranges::count(rig.events, EventKind::Impact, &Event::kind);
  EXPECT_GT(impacts, 30);
  EXPECT_EQ(view.get(rig.layout.impacts), impacts);
  EXPECT_EQ(view.get(rig.layout.impacts_per_body), static_cast<float>(impacts) / 40);
  EXPECT_GT(view.get(rig.layout.shake), 0);
  EXPECT_EQ(std::ranges::count(rig.events, EventKind::Spawn, &Event::kind), 3);
  EXPECT_EQ(rig->trace(0).size(), rig.events.size());
}

TEST(TimelineTick, AnImpactHasItsBodiesPointAndImpulse) {
  const Scratch scratch;
  Rig rig(scratch.write("s.toml",
                        "[world]\ngravity = [0, 0]\n[[body]]\ntype = "
                        "\"static\"\n[[body.fixture]]\nedge = [[-9, 0], [9, 0]]\n"
                        "[[body]]\nposition = [2, 1]\nlinear_velocity = [0, -3]\nmass = "
                        "2\n[[body.fixture]]\ncircle = 0.5"));
  rig.advance(30);
  ASSERT_EQ(rig.events.size(), 1U);
  EXPECT_EQ(rig.events[0].other_body, 1U);
  EXPECT_NEAR(rig.events[0].point.x, 2, 1e-4);
  EXPECT_NEAR(rig.events[0].impulse, 2 * 3, 1e-4);
}

TEST(TimelineTick, ASensorIsLeftAgainAfterARewindToInsideIt) {
  const Scratch scratch;
  Rig rig(scratch.write("s.toml", R"(world = {gravity = [0, 0], hz = 1}
body = [{type = "static", fixture = [{circle = 1, sensor = true}]},
        {position = [-4, 0], linear_velocity = [1, 0], fixture = [{circle = 0.5}]}])"));
  const auto traced = [&] {
    Words texts;
    for (const Event& event : rig->trace(0))
      texts.push_back(fmt::format("{} {}", event.tick, label(event.kind)));
    return texts;
  };
  rig.advance(9);
  must(rig->begin());
  must(rig->preview(4));
  must(rig->confirm());
  EXPECT_THAT(traced(), testing::ElementsAre("4 sensor_enter"));
  rig.advance(4);
  EXPECT_THAT(traced(), testing::ElementsAre("4 sensor_enter", "7 sensor_leave"));
  EXPECT_EQ(rig.events.back().kind, EventKind::SensorLeave);
  EXPECT_EQ(must(rig->present()).get(rig.layout.impacts), 0U);
}

TEST(TimelineTick, NoSystemSeesAnothersWritesAndItsViewExpires) {
  Rig rig;
  std::optional<View> kept;
  rig.on_tick = [&](const View& view, Batch&) {
    EXPECT_EQ(view.get(rig.score), view.tick());
    kept = view;
    return Result<>();
  };
  rig.advance(3);
  EXPECT_TRUE(kept->expired());
  EXPECT_THROW(static_cast<void>(kept->tick()), std::logic_error);
  EXPECT_EQ(must(rig->present()).get(rig.doubled), 6);
}

TEST(TimelineTick, OneThatFailsCommitsNothingAndCanBeRewoundOutOf) {
  const std::vector<std::function<void(Rig&)>> failures{
      [](Rig& rig) { rig.on_tick = [](const View&, Batch&) { return Error(); }; },
      [](Rig& rig) {
        rig.on_tick = [](const View&, Batch&) -> Result<> { throw std::runtime_error("no"); };
      },
      [](Rig& rig) {
        rig.on_tick = [&rig](const View&, Batch&) {
          EXPECT_EQ(why(rig->begin()), "reentered");
          return Result<>();
        };
      },
      [](Rig& rig) {
        rig.on_tick = [&rig](const View&, Batch& batch) {
          batch.set(rig.doubled, 1);
          return Result<>();
        };
      },
      [](Rig& rig) {
        rig.on_tick = [](const View&, Batch& batch) {
          batch.command({.vector = {NAN, 0}});
          return Result<>();
        };
      },
      [](Rig& rig) {
        rig.on_tick = [](const View&, Batch& batch) {
          batch.switch_preset("none");
          return Result<>();
        };
      },
      [](Rig& rig) { rig.on_derive = [] { throw std::runtime_error("after the step"); }; }};
  for (const auto& arrange : failures) {
    Rig rig;
    rig.advance(20);
    TimelineStatus before = rig.status();
    const Pose top = must(rig->present()).bodies().back();
    arrange(rig);
    EXPECT_FALSE(rig->advance());
    before.tick_fault = true;
    EXPECT_TRUE(rig.status() == before);
    EXPECT_TRUE(std::ranges::equal(bytes_of(must(rig->present()).bodies().back()), bytes_of(top)));
    EXPECT_EQ(must(rig->present()).get(rig.score), 20);

    rig.on_tick = {};
    rig.on_derive = {};
    EXPECT_EQ(why(rig->advance()), "tick_fault");
    rig.preview(1);
    must(rig->confirm());
    EXPECT_EQ(why(rig->advance()), "ok");
  }
}

TEST(TimelineTick, AFailedFirstTickIsNoDeadEnd) {
  Rig rig;
  rig.on_tick = [](const View&, Batch&) { return Error(); };
  EXPECT_FALSE(rig->advance());
  EXPECT_EQ(why(rig.post(fling_top)), "tick_fault");
  rig.on_tick = {};
  must(rig->begin());
  must(rig->confirm());
  EXPECT_EQ(why(rig->advance()), "ok");
}

TEST(TimelineTick, AllocatesNothingOnceWarm) {
  Timeline timeline = must(Timeline::open("machines"));
  must(timeline.start());
  std::uint64_t before = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    if (tick == 900) before = allocation_count();
    if (tick % 10 == 0)
      must(
          timeline.post({.id = tick, .command = Command{.kind = CommandKind::Fling, .target = 3}}));
    must(timeline.advance());
  }
  EXPECT_EQ(allocation_count() - before, 0U);
}

TEST(TimelineLayout, IsRefusedIfARestoreCouldNotRebuildIt) {
  const auto open_with = [](const std::vector<std::string>& needs) {
    TimelineOptions options;
    options.layout.not_temporal<int>("volume");
    options.layout.derived<int>("a", needs, [slot = options.layout.shake](const View& view) {
      return static_cast<int>(view.get(slot));
    });
    options.layout.derived<int>("b", {"a"}, [](const View&) { return 0; });
    if (needs.size() == 2) options.layout.stored<int>("a");
    Result<Timeline> timeline = Timeline::open("bridge", options);
    return timeline ? outcome(timeline->start()) : outcome(timeline);
  };
  EXPECT_EQ(open_with({"shake"}), "ok");
  EXPECT_THAT(open_with({"volume"}), HasSubstr("not temporal"));
  EXPECT_THAT(open_with({"typo"}), HasSubstr("not declared"));
  EXPECT_THAT(open_with({"b"}), HasSubstr("cycle"));
  EXPECT_THAT(open_with({"shake", "impacts"}), HasSubstr("two slots"));
  EXPECT_THAT(open_with({"impacts"}), HasSubstr("not among its dependencies"));
}

TEST(TimelineInbox, RefusesOtherEpochsRepeatsPastTicksAndOverflow) {
  Rig rig;
  rig.advance(5);
  EXPECT_EQ(why(rig->post({.epoch = 1})), "wrong_epoch");
  EXPECT_EQ(why(rig->post({.tick = 4})), "past_tick");
  EXPECT_EQ(why(rig->post({.id = 8, .tick = 7, .command = fling_top})), "ok");
  EXPECT_EQ(why(rig->post({.id = 8})), "repeated_id");
  for (int i = 0; i < 3; ++i) must(rig->post({.data = 42}));
  EXPECT_EQ(why(rig->post({})), "inbox_full");
  std::vector<std::size_t> sealed;
  rig.on_tick = [&](const View& view, Batch&) {
    sealed.push_back(view.messages().size());
    return Result<>();
  };
  rig.advance(3);
  EXPECT_THAT(sealed, testing::ElementsAre(3, 0, 1));
  EXPECT_EQ(must(rig->entry(0)).commands.size(), 1U);
  EXPECT_EQ(rig.status().dropped, 1U);
}

TEST(TimelineLifecycle, SuspendKeepsTheInboxAndADebugStepIsAnOrdinaryTick) {
  Rig rig;
  rig.advance(2);
  EXPECT_EQ(why(rig->debug_step()), "not_suspended");
  must(rig.post(fling_top));
  must(rig->suspend());
  EXPECT_EQ(why(rig->advance()), "suspended");
  EXPECT_EQ(why(rig->begin()), "suspended");
  must(rig->debug_step());
  EXPECT_EQ(rig.status().lifecycle, Lifecycle::Suspended);
  EXPECT_EQ(must(rig->entry(0)).commands.size(), 1U);
  must(rig->resume());
  must(rig->stop());
  EXPECT_TRUE(rig.ring.empty());
  EXPECT_EQ(why(rig->advance()), "not_running");
  EXPECT_EQ(why(rig->start()), "already_started");
}

}  // namespace
}  // namespace rwd::test
