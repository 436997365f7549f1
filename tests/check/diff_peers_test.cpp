#include "base/text.h"

#include "support/cli.h"
#include "support/ring_game.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

/// The parameter is the tick at which the guest joins.
class DiffPeers : public Cli, public testing::WithParamInterface<Tick> {
 protected:
  Ran play_and_diff(const std::string& options = "") {
    host.record(scratch.path("host.rwd"));
    guest.record(scratch.path("guest.rwd"));
    host.advance_to(GetParam());
    guest.join(host, GetParam());
    host.stumble_to(120, 1);
    guest.stumble_to(120, 2);
    must(host.recorder->close());
    must(guest.recorder->close());
    return cli("diff host.rwd guest.rwd " + options);
  }

  static std::function<void(Tick)> at(Tick when, const std::function<void()>& action) {
    return [=](Tick tick) {
      if (tick == when) action();
    };
  }

  static std::string cause_of(const Ran& ran) {
    return fmt::format("{} {} at {}: {} {}", ran["tick"], ran["cause"], ran["input_tick"],
                       ran["input_name"], ran["input_field"]);
  }

  void push_guest() { guest.ball(1051)->ApplyLinearImpulseToCenter({0.01F, 0}, true); }

  RingGame host;
  RingGame guest;
};

TEST_P(DiffPeers, PassWhateverEachMispredicted) {
  const Ran ran = play_and_diff("--strict");
  EXPECT_THAT(ran, Passes());
  EXPECT_EQ(ran["first_tick"], std::to_string(GetParam()));
  EXPECT_EQ(ran.err, "");
  EXPECT_THAT(cli("diff host.rwd guest.rwd --strict --ignore ball103"), Passes());
}

TEST_P(DiffPeers, NameAnEdit) {
  guest.before_step = at(60, [&] { push_guest(); });
  EXPECT_EQ(cause_of(play_and_diff()), "61 input at 60: ball1051 linear_velocity.x");
  for (const char* command : {"diff guest.rwd host.rwd", "diff host.rwd guest.rwd --only 'ball1*'"})
    EXPECT_EQ(cause_of(cli(command)), "61 input at 60: ball1051 linear_velocity.x") << command;
}

TEST_P(DiffPeers, NameAnEditBetweenOrAfterTheStepsOfAnUpdate) {
  host.steps_in = guest.steps_in = [](Tick) { return 2; };
  int steps = 0;
  guest.after_step = [&](Tick tick) {
    if (++steps % 2 == 0 && tick == 60) push_guest();
  };
  EXPECT_EQ(cause_of(play_and_diff()), "61 input at 60: ball1051 linear_velocity.x");
}

TEST_P(DiffPeers, NameAnExtraStep) {
  guest.steps_in = [](Tick tick) { return tick == 60 ? 2 : 1; };
  EXPECT_EQ(cause_of(play_and_diff()), "61 input at 60: <none> steps");
}

TEST_P(DiffPeers, NameAnExtraBodyAndAMissingOne) {
  guest.before_step = at(60, [&] { guest.yard.add_ball({-9, 5}, 7); });
  const Ran ran = play_and_diff();
  EXPECT_EQ(cause_of(ran), "61 input at 60: ball7 exists");
  EXPECT_EQ(ran["bodies"], "1");
  EXPECT_EQ(cause_of(cli("diff guest.rwd host.rwd")), "61 input at 60: ball7 exists");
}

TEST_P(DiffPeers, NameAnExtraBodyThatComesBeforeASharedOne) {
  host.before_step = at(60, [&] { host.yard.add_ball({-20, 5}, 8); });
  guest.before_step = at(60, [&] {
    guest.yard.add_ball({-9, 5}, 7);
    guest.yard.add_ball({-20, 5}, 8);
  });
  const Ran ran = play_and_diff();
  EXPECT_EQ(cause_of(ran), "61 input at 60: ball7 exists");
  EXPECT_EQ(ran["bodies"], "1");
  if (GetParam() == 0) {
    EXPECT_THAT(cli("diff host.rwd guest.rwd --ignore " + ran["body"]).err,
                HasSubstr("one body in a and another in b"));
  }
}

TEST_P(DiffPeers, HaveEqualChainsAndEqualFramesOnAPage) {
  ASSERT_THAT(play_and_diff(), Passes());
  ok("export host.rwd --as chain -o host.chain");
  EXPECT_THAT(cli("diff host.chain guest.rwd --common"), Passes());
  ok("view host.rwd --against guest.rwd --from 99 --to 99 -o page.html");
  EXPECT_EQ(shell(R"(grep -o '"poses": *"[^"]*"' page.html | uniq -c | grep -c '^ *2 ')").out,
            "1\n");
}

TEST_P(DiffPeers, NameACallback) {
  guest.in_callback = [&](Tick tick, b2Contact& contact) {
    if (tick == 60 && contact.GetFixtureB()->GetBody() == guest.ball(100))
      guest.ball(100)->ApplyLinearImpulseToCenter({0.01F, 0}, true);
  };
  EXPECT_EQ(cause_of(play_and_diff()), "61 callback at 60: ball100 linear_velocity.x");
  EXPECT_EQ(cause_of(cli("diff host.rwd guest.rwd --ignore ball103")),
            "61 callback at 60: ball100 body");
}

TEST_P(DiffPeers, FailOnABlobEvenWithAFilter) {
  guest.before_step = at(60, [&] { guest.score += 256; });
  const Ran ran = play_and_diff();
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_THAT(ran.out, HasSubstr("tick=61 cause=blob field=blob[1]"));
  EXPECT_EQ(cli("diff host.rwd guest.rwd --only ball100")["cause"], "blob");
  EXPECT_EQ(ok("view host.rwd --against guest.rwd -o page.html")["diverged_tick"], "61");
}

TEST_P(DiffPeers, TellAHiddenEditOnlyWhenStrict) {
  guest.before_step = at(60, [&] { guest.ball(103)->GetFixtureList()->SetDensity(3); });
  const Ran ran = play_and_diff("--no-strict");
  EXPECT_THAT(ran, Passes());
  EXPECT_EQ(ran["hidden_tick"], "61");
  EXPECT_EQ(cause_of(cli("diff --strict host.rwd guest.rwd")),
            "61 input at 60: ball103 fixtures[0].density");
  EXPECT_THAT(cli("diff --strict host.rwd guest.rwd --ignore ball103"), Passes());
  EXPECT_EQ(cli("diff --strict host.rwd guest.rwd --only ball103")["tick"], "61");
}

TEST_P(DiffPeers, DoNotBlameAHiddenEditThatChangedNothing) {
  guest.before_step = [&](Tick tick) {
    if (tick == 55) guest.ball(103)->GetFixtureList()->SetDensity(3);
    if (tick == 60) push_guest();
  };
  const Ran ran = play_and_diff("--no-strict");
  EXPECT_EQ(cause_of(ran), "61 input at 60: ball1051 linear_velocity.x");
  EXPECT_EQ(ran["hidden_tick"], "56");
}

INSTANTIATE_TEST_SUITE_P(JoiningAt, DiffPeers, testing::Values(0, 42));

using DiffRing = Cli;

TEST_F(DiffRing, AgreesWithALogOfItsDigestsAndWithItsExport) {
  RingGame game;
  game.record(scratch.path("run.rwd"));
  std::string log;
  for (Tick tick = 0; tick <= 30; ++tick) {
    game.advance_to(tick);
    log += fmt::format("{} {}\n", tick, hex_text(must(game.ring.digest(tick))));
  }
  must(game.recorder->close());
  scratch.write("run.log", log);
  ok("export run.rwd --as chain -o run.chain");
  EXPECT_THAT(cli("diff run.rwd run.log"), Passes());
  EXPECT_THAT(cli("diff run.chain run.rwd"), Passes());
}

TEST_F(DiffRing, APlainRecordingOfARestoredWorldPointsToTheRing) {
  for (const bool rolls_back : {false, true}) {
    Yard yard;
    Recorder recorder(yard.world, scratch.path(rolls_back ? "b.rwd" : "a.rwd"));
    const Snapshot start = capture(yard.world);
    for (int tick = 0; tick < 40; ++tick) {
      if (rolls_back && tick == 24) must(restore(yard.world, start));
      recorder.step(1.0F / 60, 8, 3);
    }
  }
  const Ran ran = cli("diff a.rwd b.rwd");
  EXPECT_EQ(ran["restores_a"], "<none>");
  EXPECT_EQ(ran["restores_b"], "1");
  EXPECT_THAT(ran.err, HasSubstr("rwd::Recorder(ring, path)"));
}

}  // namespace
}  // namespace rwd::test
