#include <unistd.h>

#include "check/process/process.h"
#include "check/recordings/replay.h"

#include "support/chaos.h"
#include "support/cli.h"
#include "support/runs.h"
#include "support/yard.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

using Arrange = std::function<void(Yard&)>;

class GameRecorder : public Cli {
 protected:
  /// Also checks that recording changes nothing.
  void record(const std::string& name, const Arrange& setup, Tape tape = Tape::Near,
              const std::function<void(Yard&, int)>& edit = {}) const {
    Yard yard;
    Yard twin;
    setup(yard);
    setup(twin);
    Recorder recorder(yard.world, scratch.path(name), {.tape = tape});
    for (int tick = 0; tick < 120; ++tick) {
      if (edit) edit(yard, tick);
      if (edit) edit(twin, tick);
      recorder.step(1.0F / 60, 8, 3);
      twin.step();
    }
    must(recorder.close());
    EXPECT_TRUE(must(capture(yard.world).to_bytes()) == must(capture(twin.world).to_bytes()));
  }
};

void push(b2Body* body) { body->ApplyLinearImpulseToCenter({0.01F, 0}, true); }
b2Body* body_of(b2Contact& contact) { return contact.GetFixtureB()->GetBody(); }

TEST_F(GameRecorder, ReplaysRandomEditsAndVariableStepsFromMidGame) {
  for (int seed = 1; seed <= 6; ++seed) {
    Chaos chaos(seed);
    chaos.populate();
    chaos.step(0);
    Recorder recorder(chaos.world, scratch.path("run.rwd"));
    for (int tick = 0; tick < 160; ++tick) {
      chaos.edit(tick);
      recorder.step(static_cast<float>(tick % 5) / 180, 4 + tick % 3, 3);
    }
    must(recorder.close());
    EXPECT_THAT(cli("replay run.rwd"), Passes());
    EXPECT_EQ(ok("oracle run.rwd --at 70 --follow 40")["from"], "keyframe");
  }
  EXPECT_THAT(cli("oracle run.rwd --at 70 --restore teleport"), FailsWith(1, "diverged"));
}

TEST_F(GameRecorder, RefusesAWorldThatARingRollsBack) {
  struct Shooter final : Game {
    void update(Tick tick) override {
      if (tick % 4 == 0) yard.world.DestroyBody(yard.world.GetBodyList());
      if (tick % 4 == 0) yard.add_ball({-2, 0.6F}, 1);
      yard.world.GetBodyList()->GetUserData().pointer = tick;
      recorder.step(1.0F / 60, 8, 3);
    }
    explicit Shooter(const std::string& path) : recorder(yard.world, path) {}
    Yard yard{4};
    Recorder recorder;
  } game(scratch.path("run.rwd"));
  Rollback ring(game.yard.world, game, {.window_ticks = 8});
  while (ring.tick() < 30) must(ring.advance());
  must(ring.rewind_to(30));
  must(ring.advance());
  EXPECT_EQ(outcome(game.recorder.status()), "ok");
  must(ring.resimulate_from(28));
  EXPECT_THAT(outcome(game.recorder.close()), testing::ContainsRegex("^usage: .*Record the ring"));
  EXPECT_EQ(ok("replay run.rwd.partial")["ticks"], "31");
}

TEST_F(GameRecorder, ASnapshotLoadsInAnotherProcess) {
  const auto bytes_after = [](b2World& world, int steps) {
    for (int i = 0; i < steps; ++i) world.Step(1.0F / 60, 8, 3);
    return must(capture(world).to_bytes());
  };
  if (const pid_t child = fork(); child == 0) {
    Yard yard;
    must(must(File::create(scratch.path("saved"))).write(bytes_after(yard.world, 40)));
    _exit(0);
  } else {
    ASSERT_EQ(wait_for(child).status, 0);
  }
  b2World world({0, 0});
  must(restore(world,
               Snapshot::from_bytes(must(must(File::open(scratch.path("saved"))).read_all()))));
  Yard twin;
  EXPECT_TRUE(bytes_after(world, 100) == bytes_after(twin.world, 140));
}

TEST_F(GameRecorder, TheNearTapeCoversWhatGamesDoInCallbacks) {
  struct Picky final : b2ContactFilter {
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
      if (b->GetUserData().pointer == 104) a->Refilter();
      return a->GetUserData().pointer != 102;
    }
  };
  static Picky picky;
  const std::vector<Arrange> setups{
      [](Yard& yard) { yard.world.SetContactFilter(&picky); },
      [](Yard& yard) { yard.world.SetContactFilter(nullptr); },
      [](Yard& yard) {
        yard.on_pre_solve = [](b2Contact& contact) {
          contact.SetEnabled(body_of(contact)->GetUserData().pointer != 103);
        };
      },
      [](Yard& yard) {
        yard.on_pre_solve = [](b2Contact& contact) { contact.SetTangentSpeed(2); };
      },
      [](Yard& yard) { yard.on_post_solve = [](b2Contact& contact) { push(body_of(contact)); }; },
      [](Yard& yard) {
        yard.on_begin = yard.on_end = [&yard](b2Contact&) { push(yard.balls.back()); };
      },
      [](Yard& yard) {
        yard.on_begin = [](b2Contact& contact) { contact.GetFixtureB()->SetFriction(0.9F); };
      },
      [](Yard& yard) { yard.on_begin = [&yard](b2Contact&) { yard.world.SetGravity({1, -9}); }; },
      [](Yard& yard) {
        yard.on_begin = [&yard](b2Contact&) {
          b2Filter ghost;
          ghost.maskBits = 0;
          yard.balls[9]->GetFixtureList()->SetFilterData(ghost);
        };
      },
      [](Yard& yard) {
        yard.join(yard.balls[0], yard.add_ball({3, 4}, 0));
        yard.on_pre_solve = [](b2Contact& contact) {
          if (b2JointEdge* edge = body_of(contact)->GetJointList()) {
            push(edge->other);
            static_cast<b2RevoluteJoint*>(edge->joint)->SetMotorSpeed(3);
          }
        };
      }};
  for (const Arrange& setup : setups) {
    record("run.rwd", setup);
    EXPECT_THAT(cli("replay run.rwd"), Passes()) << "setup " << &setup - setups.data();
  }
}

TEST_F(GameRecorder, WhatTheNearTapeMissesIsNamedAndTheFullTapeHasIt) {
  // Friction changes nothing visible on a ball that is still falling.
  const Arrange reaches_far = [](Yard& yard) {
    yard.on_pre_solve = [&yard](b2Contact&) {
      yard.balls.back()->GetFixtureList()->SetFriction(0.7F);
    };
  };
  Yard plain;
  int first_contact = 0;
  bool touched = false;
  plain.on_pre_solve = [&](b2Contact&) { touched = true; };
  while (!touched) {
    plain.step();
    ++first_contact;
  }

  record("near.rwd", reaches_far);
  const Ran ran = cli("replay near.rwd");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_EQ(ran["tick"], std::to_string(first_contact));
  EXPECT_THAT(ran.err, HasSubstr("--tape full"));
  record("full.rwd", reaches_far, Tape::Full);
  EXPECT_THAT(cli("replay full.rwd"), Passes());
}

TEST_F(GameRecorder, DiffTellsAnEditFromACallback) {
  const Arrange nothing = [](Yard&) {};
  record("a.rwd", nothing);
  record("edit.rwd", nothing, Tape::Near, [](Yard& yard, int tick) {
    if (tick == 70) yard.balls[6]->SetLinearDamping(2);
  });
  const Ran edit = cli("diff a.rwd edit.rwd");
  EXPECT_THAT(edit.out, HasSubstr("tick=71 cause=input input_tick=70 body=7 "));
  EXPECT_EQ(edit["input_field"], "linear_damping");

  record("callback.rwd",
         [](Yard& yard) { yard.on_begin = [&yard](b2Contact&) { push(yard.balls[10]); }; });
  const Ran callback = cli("diff a.rwd callback.rwd");
  EXPECT_EQ(callback["cause"], "callback");
  EXPECT_EQ(callback["body"], "11");
  EXPECT_EQ(callback["input_field"], "linear_velocity.x");
}

TEST_F(GameRecorder, EditsAndEffectsThatDoNotFitNeverReachBox2D) {
  record("run.rwd", [](Yard&) {});
  const std::vector<std::function<void(GameStep&)>> spoilers{
      [](GameStep& step) { step.edits.splices = {{2, 5, 900, 0}}; },
      [](GameStep& step) { step.edits.splices = {{2, 0, 1, 0}}; },
      [](GameStep& step) { step.edits.writes = {{2, 999, 0, 0}}; },
      [](GameStep& step) { step.effects = {{.kind = EffectKind::Move, .id = 1U << 30U}}; },
      [](GameStep& step) {
        step.effects = {{.kind = EffectKind::Body, .word = offsetof(BodyRow, type) / 4, .id = 1}};
      },
      [](GameStep& step) { step.effects = {{.call = 1U << 30U}}; },
      [](GameStep& step) { step.arguments.velocity_iterations = 1 << 30; }};
  for (const auto& spoil : spoilers) {
    forge(scratch.path("run.rwd"), scratch.path("bad.rwd"),
          {.step = [&](Tick tick, Input& input, StepResult&) {
            if (tick == 60) spoil(*input.game);
          }});
    EXPECT_THAT(outcome(replay(scratch.path("bad.rwd"))),
                testing::ContainsRegex("^(damaged|diverged|limit)"));
  }
}

TEST_F(GameRecorder, TakesAnInfiniteThreshold) {
  record(
      "run.rwd", [](Yard&) {}, Tape::Near,
      [](Yard& yard, int tick) {
        if (tick == 5) yard.balls[0]->GetFixtureList()->SetRestitutionThreshold(INFINITY);
      });
  EXPECT_THAT(cli("replay run.rwd"), Passes());
}

TEST_F(GameRecorder, ANonFiniteValueNamesItsBodyAndField) {
  const auto stop_after = [&](int tick, const Arrange& spoil) {
    Yard yard;
    yard.join(yard.balls[7], yard.balls[8]);
    Recorder recorder(yard.world, scratch.path("nan.rwd"));
    for (int i = 0; i < tick; ++i) recorder.step(1.0F / 60, 8, 3);
    spoil(yard);
    while (recorder.status() && recorder.tick() < 60) recorder.step(1.0F / 60, 8, 3);
    const Error error = recorder.close().error();
    return fmt::format("{} {} {} {}", name_of(error.reason), value_in(error.facts, "tick"),
                       value_in(error.facts, "body"), value_in(error.facts, "field"));
  };
  const Arrange force = [](Yard& yard) { yard.balls[5]->ApplyForceToCenter({NAN, 0}, true); };
  EXPECT_EQ(stop_after(3, force), "non_finite 3 6 force.x");
  EXPECT_EQ(stop_after(0, force), "non_finite 0 6 force.x");
  EXPECT_EQ(stop_after(3, [](Yard& yard) { yard.balls[5]->SetAngularVelocity(INFINITY); }),
            "non_finite 3 6 angular_velocity");
  EXPECT_EQ(stop_after(3,
                       [](Yard& yard) {
                         // These bits are also the integer -1, which patches often hold.
                         yard.balls[5]->GetFixtureList()->SetFriction(std::bit_cast<float>(-1));
                       }),
            "non_finite 3 6 fixtures[0].friction");
  EXPECT_EQ(
      stop_after(3,
                 [](Yard& yard) {
                   static_cast<b2RevoluteJoint*>(yard.world.GetJointList())->SetMotorSpeed(NAN);
                 }),
      "non_finite 3 9 motor_speed");
  EXPECT_EQ(stop_after(3,
                       [](Yard& yard) {
                         auto* hinge = static_cast<b2RevoluteJoint*>(yard.world.GetJointList());
                         hinge->SetMotorSpeed(INFINITY);
                         hinge->SetMaxMotorTorque(INFINITY);
                       }),
            "non_finite 3 9 motor_speed");
  EXPECT_THAT(stop_after(3,
                         [](Yard& yard) {
                           yard.on_begin = [&yard](b2Contact&) {
                             yard.balls[11]->ApplyTorque(NAN, true);
                           };
                         }),
              testing::MatchesRegex("non_finite [0-9]+ 12 torque"));
}

TEST_F(GameRecorder, StopsAtMoreMovesThanAFileMayHave) {
  Yard yard(1);
  Recorder recorder(yard.world, scratch.path("run.rwd"));
  recorder.step(1.0F / 60, 8, 3);
  for (int i = 0; i < 101'000; ++i) yard.balls[0]->GetFixtureList()->Refilter();
  recorder.step(1.0F / 60, 8, 3);
  EXPECT_THAT(outcome(recorder.close()), HasSubstr("limit: tick 1 cannot be recorded"));
}

TEST_F(GameRecorder, StopsAtATimeStepThatIsNotFinite) {
  Yard yard(0);
  Recorder recorder(yard.world, scratch.path("nan.rwd"));
  recorder.step(NAN, 8, 3);
  EXPECT_THAT(outcome(recorder.close()),
              testing::ContainsRegex("^non_finite: .* time_step is nan"));
}

TEST_F(GameRecorder, StepsOnWhenItCannotRecord) {
  Yard yard;
  Recorder recorder(yard.world, scratch.path("missing/run.rwd"));
  recorder.step(1, 8, 3);
  EXPECT_THAT(outcome(recorder.status()), testing::StartsWith("io"));
  EXPECT_THAT(outcome(recorder.close()), testing::StartsWith("io"));
  EXPECT_LT(yard.balls.back()->GetPosition().y, 12);
  EXPECT_THAT(outcome(Recorder(yard.world, scratch.path("run.rwd")).close()), HasSubstr("no step"));
}

}  // namespace
}  // namespace rwd::test
