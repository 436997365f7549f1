// Whatever call a game makes in only one of two runs, diff names that call's own object and field.

#include <fmt/format.h>

#include "box2d2/cause/run_pair.h"
#include "check/diff/diff.h"
#include "check/recordings/open_run.h"
#include "check/workshop.h"
#include "rwd/rwd.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

using Action = std::function<void(Workshop&)>;

struct Call {
  std::string code;
  Action make;
  std::string edits;           ///< All that differ, the cause first.
  std::string on_a_sleeper{};  ///< If that is something else.
};

#define CALL(code, ...)                           \
  Call {                                          \
    #code, [](Workshop& w) { code; }, __VA_ARGS__ \
  }

b2Filter filter_with(const std::function<void(b2Filter&)>& change) {
  b2Filter filter;
  change(filter);
  return filter;
}

void set_mass(b2Body* body, const std::function<void(b2MassData&)>& change) {
  b2MassData data{};
  body->GetMassData(&data);
  change(data);
  body->SetMassData(&data);
}

template <class Def>
void join(Workshop& w, Def def) {
  def.bodyA = w.neighbour;
  def.bodyB = w.crate;
  w.world.CreateJoint(&def);
}

template <class Shape>
void add_fixture(b2Body* body, const std::function<void(Shape&)>& set) {
  Shape shape;
  set(shape);
  body->CreateFixture(&shape, 1);
}

const std::vector<b2Vec2> zigzag{{0, 5}, {1, 6}, {2, 5}};

/// Box2D allows these in a callback too.
std::vector<Call> setters() {
  return {
      CALL(w.world.SetGravity({1, -10}), "settings.gravity.x"),
      CALL(w.world.SetAllowSleeping(false), "settings.sleeping"),
      CALL(w.world.SetWarmStarting(false), "settings.warm_starting"),
      CALL(w.world.SetContinuousPhysics(false), "settings.continuous"),
      CALL(w.world.SetSubStepping(true), "settings.sub_stepping"),
      CALL(w.world.SetAutoClearForces(false), "settings.auto_clear_forces"),

      CALL(w.crate->SetLinearVelocity(w.crate->GetLinearVelocity() + b2Vec2(1, 0)),
           "body 3 linear_velocity.x"),
      CALL(w.crate->SetAngularVelocity(1), "body 3 angular_velocity"),
      CALL(w.crate->ApplyForceToCenter({300, 0}, true), "body 3 force.x"),
      CALL(w.crate->ApplyForce({0, 300}, {0, 0}, true), "body 3 force.y, body 3 torque"),
      CALL(w.crate->ApplyTorque(30, true), "body 3 torque"),
      CALL(w.crate->ApplyLinearImpulseToCenter({0, 3}, true), "body 3 linear_velocity.y"),
      CALL(w.crate->ApplyLinearImpulse({3, 0}, {0, 0}, true),
           "body 3 linear_velocity.x, body 3 angular_velocity"),
      CALL(w.crate->ApplyAngularImpulse(3, true), "body 3 angular_velocity"),
      CALL(w.crate->SetLinearDamping(2), "body 3 linear_damping"),
      CALL(w.crate->SetAngularDamping(2), "body 3 angular_damping"),
      CALL(w.crate->SetGravityScale(2), "body 3 gravity_scale"),
      CALL(w.crate->SetBullet(true), "body 3 bullet"),
      CALL(w.crate->SetSleepingAllowed(false), "body 3 allow_sleep"),
      CALL(w.crate->SetAwake(!w.crate->IsAwake()), "body 3 awake"),
      CALL(w.crate->SetAwake(true), "body 3 sleep_time", "body 3 awake"),
      CALL(w.crate->SetFixedRotation(true), "body 3 fixed_rotation"),

      CALL(w.fixture->SetSensor(true), "body 3 fixtures[0].sensor"),
      CALL(w.knob->SetFriction(1), "body 3 fixtures[1].friction"),
      CALL(w.knob->SetRestitution(1), "body 3 fixtures[1].restitution"),
      CALL(w.knob->SetRestitutionThreshold(2), "body 3 fixtures[1].restitution_threshold"),
      CALL(w.knob->SetDensity(5), "body 3 fixtures[1].density"),
      CALL((w.knob->SetDensity(5), w.crate->ResetMassData()), "body 3 fixtures[1].density"),
      CALL(w.fixture->SetFilterData(filter_with([](auto& f) { f.maskBits = 0; })),
           "body 3 fixtures[0].mask_bits"),
      CALL(w.knob->SetFilterData(filter_with([](auto& f) { f.categoryBits = 2; })),
           "body 3 fixtures[1].category_bits"),
      CALL(w.knob->SetFilterData(filter_with([](auto& f) { f.groupIndex = -1; })),
           "body 3 fixtures[1].group_index"),
      CALL(w.knob->Refilter(), "body 3 fixtures[1].refiltered"),

      CALL(w.contact()->SetEnabled(false), "body 3 contact.enabled"),
      CALL(w.contact()->SetFriction(1), "body 3 contact.friction"),
      CALL(w.contact()->SetRestitution(1), "body 3 contact.restitution"),
      CALL(w.contact()->SetRestitutionThreshold(2), "body 3 contact.restitution_threshold"),
      CALL(w.contact()->SetTangentSpeed(1), "body 3 contact.tangent_speed"),
      CALL((w.fixture->SetFriction(1), w.contact()->ResetFriction()),
           "body 3 fixtures[0].friction, body 3 contact.friction"),
      CALL((w.fixture->SetRestitution(1), w.contact()->ResetRestitution()),
           "body 3 fixtures[0].restitution, body 3 contact.restitution"),
      CALL((w.fixture->SetRestitutionThreshold(0), w.contact()->ResetRestitutionThreshold()),
           "body 3 fixtures[0].restitution_threshold, body 3 contact.restitution_threshold"),

      CALL(w.revolute->EnableMotor(true), "joint 0 enable_motor"),
      CALL(w.revolute->SetMotorSpeed(2), "joint 0 motor_speed"),
      CALL(w.revolute->SetMaxMotorTorque(7), "joint 0 max_torque"),
      CALL(w.revolute->EnableLimit(true), "joint 0 enable_limit"),
      CALL(w.revolute->SetLimits(-1, 1), "joint 0 lower_limit, joint 0 upper_limit"),
      CALL(w.prismatic->EnableMotor(true), "joint 1 enable_motor"),
      CALL(w.prismatic->SetMotorSpeed(2), "joint 1 motor_speed"),
      CALL(w.prismatic->SetMaxMotorForce(7), "joint 1 max_force"),
      CALL(w.prismatic->EnableLimit(true), "joint 1 enable_limit"),
      CALL(w.prismatic->SetLimits(-1, 1), "joint 1 lower_limit, joint 1 upper_limit"),
      CALL(w.wheel->EnableMotor(true), "joint 2 enable_motor"),
      CALL(w.wheel->SetMotorSpeed(2), "joint 2 motor_speed"),
      CALL(w.wheel->SetMaxMotorTorque(7), "joint 2 max_torque"),
      CALL(w.wheel->EnableLimit(true), "joint 2 enable_limit"),
      CALL(w.wheel->SetLimits(-1, 1), "joint 2 lower_limit, joint 2 upper_limit"),
      CALL(w.wheel->SetStiffness(5), "joint 2 stiffness"),
      CALL(w.wheel->SetDamping(5), "joint 2 damping"),
      CALL(w.weld->SetStiffness(5), "joint 3 stiffness"),
      CALL(w.weld->SetDamping(5), "joint 3 damping"),
      CALL(w.friction->SetMaxForce(7), "joint 4 max_force"),
      CALL(w.friction->SetMaxTorque(7), "joint 4 max_torque"),
      CALL(w.distance->SetLength(2.5F), "joint 5 length"),
      CALL(w.distance->SetMinLength(2.2F), "joint 5 lower_limit"),
      CALL(w.distance->SetMaxLength(1.5F), "joint 5 upper_limit"),
      CALL(w.distance->SetStiffness(5), "joint 5 stiffness"),
      CALL(w.distance->SetDamping(5), "joint 5 damping"),
      CALL(w.motor->SetMaxForce(7), "joint 6 max_force"),
      CALL(w.motor->SetMaxTorque(7), "joint 6 max_torque"),
      CALL(w.motor->SetLinearOffset(w.motor->GetLinearOffset() + b2Vec2(1, 0)),
           "joint 6 linear_offset.x"),
      CALL(w.motor->SetAngularOffset(1), "joint 6 angular_offset"),
      CALL(w.motor->SetCorrectionFactor(0.5F), "joint 6 correction_factor"),
      CALL(w.mouse->SetTarget(w.mouse->GetTarget() + b2Vec2(0, 1)), "joint 7 target.y"),
      CALL(w.mouse->SetMaxForce(7), "joint 7 max_force"),
      CALL(w.mouse->SetStiffness(5), "joint 7 stiffness"),
      CALL(w.mouse->SetDamping(5), "joint 7 damping"),
      CALL(w.gear->SetRatio(3), "joint 11 ratio"),
  };
}

/// Box2D refuses these while the world is locked, and no effect covers a shape.
std::vector<Call> calls_between_steps() {
  return {
      CALL(w.world.ShiftOrigin({8, 0}), "world.origin.x"),
      CALL(w.crate->SetTransform(w.crate->GetPosition() + b2Vec2(0, 3), w.crate->GetAngle()),
           "body 3 position.y"),
      CALL(w.crate->SetTransform(w.crate->GetPosition(), 1), "body 3 angle"),
      CALL(w.crate->SetType(b2_staticBody), "body 3 type"),
      CALL(w.crate->SetType(b2_kinematicBody), "body 3 type"),
      CALL(w.ground->SetType(b2_kinematicBody), "body 0 type"),
      CALL(w.crate->SetEnabled(false), "body 3 enabled"),
      CALL(w.ghost->SetEnabled(true), "body 4 enabled"),
      CALL((w.crate->SetEnabled(false), w.crate->SetEnabled(true)),
           "body 3 fixtures[0].reinserted, body 3 fixtures[1].reinserted"),
      CALL(set_mass(w.neighbour, [](auto& m) { m.mass = 9; }), "body 2 mass_data.mass"),
      CALL(set_mass(w.neighbour, [](auto& m) { m.I = 9; }), "body 2 mass_data.inertia"),
      CALL(set_mass(w.neighbour, [](auto& m) { m.center.x = 0.1F; }),
           "body 2 mass_data.local_center.x"),
      CALL(w.knob->GetShape()->m_radius = 1, "body 3 fixtures[1].radius"),
      CALL(static_cast<b2PolygonShape*>(w.fixture->GetShape())->SetAsBox(1, 1),
           "body 3 fixtures[0].vertices[0].point.x"),

      CALL(w.add_box({-10, 1.5F}), "body 16 exists"),
      CALL(w.world.DestroyBody(w.crate), "body 3 exists"),
      CALL(w.world.DestroyBody(w.revolute->GetBodyB()), "body 5 exists"),
      CALL(Workshop::add_knob(w.neighbour), "body 2 fixtures[1].exists"),
      CALL(add_fixture<b2PolygonShape>(w.crate, [](auto& s) { s.SetAsBox(1, 1); }),
           "body 3 fixtures[2].exists"),
      CALL(add_fixture<b2EdgeShape>(w.ground, [](auto& s) { s.SetTwoSided({0, 5}, {1, 5}); }),
           "body 0 fixtures[1].exists"),
      CALL(add_fixture<b2ChainShape>(w.ground, [](auto& s) { s.CreateLoop(zigzag.data(), 3); }),
           "body 0 fixtures[1].exists"),
      CALL(w.crate->DestroyFixture(w.fixture), "body 3 fixtures[0].exists"),
      CALL(w.crate->DestroyFixture(w.knob), "body 3 fixtures[1].exists"),
      CALL(join(w, b2RevoluteJointDef()), "joint 12 exists"),
      CALL(join(w, b2PrismaticJointDef()), "joint 12 exists"),
      CALL(join(w, b2WheelJointDef()), "joint 12 exists"),
      CALL(join(w, b2WeldJointDef()), "joint 12 exists"),
      CALL(join(w, b2FrictionJointDef()), "joint 12 exists"),
      CALL(join(w, b2DistanceJointDef()), "joint 12 exists"),
      CALL(join(w, b2MotorJointDef()), "joint 12 exists"),
      CALL(join(w, b2MouseJointDef()), "joint 12 exists"),
      CALL(join(w, b2PulleyJointDef()), "joint 12 exists"),
      CALL(w.add_gear(), "body 16 exists, body 17 exists"),
      CALL(w.world.DestroyJoint(w.revolute), "joint 0 exists"),
      CALL(w.world.DestroyJoint(w.prismatic), "joint 1 exists"),
      CALL(w.world.DestroyJoint(w.wheel), "joint 2 exists"),
      CALL(w.world.DestroyJoint(w.weld), "joint 3 exists"),
      CALL(w.world.DestroyJoint(w.friction), "joint 4 exists"),
      CALL(w.world.DestroyJoint(w.distance), "joint 5 exists"),
      CALL(w.world.DestroyJoint(w.motor), "joint 6 exists"),
      CALL(w.world.DestroyJoint(w.mouse), "joint 7 exists"),
      CALL(w.world.DestroyJoint(w.pulley), "joint 8 exists"),
      CALL(w.world.DestroyJoint(w.gear), "joint 11 exists"),
  };
}

#undef CALL

struct When {
  bool asleep = false;
  Callback callback = Callback::None;
  Tape tape = Tape::Full;
  bool replays = true;
};

class GameEdits : public testing::Test {
 protected:
  static constexpr Tick edit_tick = 2;

  std::string record(const std::string& name, When when, const Action& edit) const {
    Workshop workshop;
    for (int i = 0; i < (when.asleep ? 100 : 15); ++i) workshop.world.Step(1.0F / 60, 8, 3);
    EXPECT_EQ(workshop.crate->IsAwake(), !when.asleep);
    EXPECT_EQ(workshop.motor->GetBodyB()->IsAwake(), !when.asleep);
    Recorder recorder(workshop.world, scratch.path(name), {.tape = when.tape});
    for (Tick tick = 0; tick < 20; ++tick) {
      if (tick == edit_tick) workshop.arrange(when.callback, edit);
      if (tick == edit_tick && when.callback == Callback::None) edit(workshop);
      recorder.step(1.0F / 60, 8, 3);
    }
    must(recorder.close());
    if (!when.replays) forge(scratch.path(name), scratch.path(name), {.header = make_unplayable});
    return scratch.path(name);
  }

  /// Also works for an edit that never moves anything, which diff has no reason to explain.
  static std::string edits_between(const std::string& path_a, const std::string& path_b) {
    const std::unique_ptr<WorldRun> a = must(open_world_run(path_a));
    const std::unique_ptr<WorldRun> b = must(open_world_run(path_b));
    const BodyFilter none;
    const InputDifference found =
        must(RunPair(*a, *b, none).input_difference_at(edit_tick)).value();
    Words names;
    for (const Edit& edit : found.edits) {
      const std::string text = edit.difference.text();
      names.push_back(text.substr(0, text.find(':')));
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  static std::string cause_in(const Facts& facts) {
    std::string name;
    for (const std::string kind : {"body", "joint"}) {
      if (const std::string id = value_in(facts, "input_" + kind); !id.empty())
        name += fmt::format("{} {} ", kind, id);
    }
    return name + value_in(facts, "input_field");
  }

  void expect_named(const std::vector<Call>& calls, When when) const {
    const std::string plain = record("plain.rwd", when, [](Workshop&) {});
    std::size_t diverged = 0;
    for (const Call& call : calls) {
      SCOPED_TRACE(call.code);
      const std::string edited = record("edited.rwd", when, call.make);
      const std::string& edits =
          when.asleep && !call.on_a_sleeper.empty() ? call.on_a_sleeper : call.edits;
      for (const std::string& found :
           {edits_between(plain, edited), edits_between(edited, plain)}) {
        // Only contacts show that a body was woken as a side effect.
        EXPECT_EQ(when.replays ? found : found.substr(0, edits.size()), edits);
      }
      const std::optional<Error> failure = diff(plain, edited).failure;
      if (!failure) continue;
      ++diverged;
      EXPECT_EQ(value_in(failure->facts, "cause"),
                when.callback == Callback::None ? "input" : "callback");
      EXPECT_EQ(value_in(failure->facts, "input_tick"), std::to_string(edit_tick));
      EXPECT_EQ(cause_in(failure->facts), edits.substr(0, edits.find(',')));
    }
    EXPECT_GT(diverged, calls.size() / 3);
  }

  [[nodiscard]] Error explain(const Action& a, const Action& b,
                              When when = {.asleep = true}) const {
    return diff(record("a.rwd", when, a), record("b.rwd", when, b), {.strict = false})
        .failure.value();
  }

  Scratch scratch;
};

TEST_F(GameEdits, EverySetterIsNamedBetweenSteps) {
  for (const bool asleep : {false, true}) expect_named(setters(), {asleep});
}

TEST_F(GameEdits, EverySetterIsNamedInACallback) {
  for (const Callback callback : {Callback::Begin, Callback::End, Callback::PostSolve}) {
    for (const bool asleep : {false, true}) expect_named(setters(), {asleep, callback});
  }
}

/// Contacts and the broad phase are in no file, except at its keyframes.
std::vector<Call> without_hidden_state(std::vector<Call> calls) {
  std::erase_if(calls, [](const Call& call) {
    return testing::Value(call.edits,
                          testing::ContainsRegex("contact[.]|refiltered|reinserted|origin"));
  });
  return calls;
}

TEST_F(GameEdits, TheyAreNamedFromTheFilesAloneWhereThoseDoNotReplay) {
  for (const bool asleep : {false, true}) {
    expect_named(without_hidden_state(setters()), {.asleep = asleep, .replays = false});
    expect_named(without_hidden_state(calls_between_steps()), {.asleep = asleep, .replays = false});
  }
  expect_named(without_hidden_state(setters()),
               {.callback = Callback::Begin, .tape = Tape::Checked, .replays = false});
}

TEST_F(GameEdits, AFilterLetsNoHiddenEditPassWhereTheFilesDoNotReplay) {
  const When when{.replays = false};
  const std::string plain = record("plain.rwd", when, [](Workshop&) {});
  const auto filtered = [&](const Action& edit) {
    DiffOptions options;
    options.filter.only = {"3"};
    return outcome(diff(plain, record("edited.rwd", when, edit), options));
  };
  EXPECT_EQ(filtered([](Workshop&) {}), "ok");
  EXPECT_THAT(filtered([](Workshop& w) { w.crate->SetAwake(true); }),
              HasSubstr("tick 2, in body 3 sleep_time"));
  EXPECT_THAT(filtered([](Workshop& w) { w.contact()->SetRestitutionThreshold(2); }),
              testing::StartsWith("no_evidence"));
}

TEST_F(GameEdits, TheDefaultTapeNamesThemWhenAContactBegins) {
  expect_named(setters(), {false, Callback::Begin, Tape::Checked});
}

TEST_F(GameEdits, WhatOnlyACorrectionHoldsIsNamedToo) {
  const std::map<std::string, Action> edits{
      {"joint 0 enable_motor", [](Workshop& w) { w.revolute->EnableMotor(true); }},
      {"body 3 gravity_scale", [](Workshop& w) { w.crate->SetGravityScale(-1); }},
      {"body 3 angular_velocity", [](Workshop& w) { w.crate->SetAngularVelocity(9); }}};
  for (const auto& [name, edit] : edits) {
    const Error error =
        explain([](Workshop&) {}, edit, {false, Callback::PostSolve, Tape::Checked});
    EXPECT_EQ(value_in(error.facts, "cause"), "callback");
    EXPECT_EQ(cause_in(error.facts), name);
  }
}

TEST_F(GameEdits, TheNearTapeNamesWhatIsDoneToAContactsOwnBody) {
  std::vector<Call> calls = setters();
  std::erase_if(calls, [](const Call& call) {
    return !call.edits.starts_with("body 3") || call.edits.starts_with("body 3 fixtures[1]");
  });
  expect_named(calls, {false, Callback::PreSolve, Tape::Near});
}

TEST_F(GameEdits, WhatTheNearTapeMissesIsNotBlamedOnItsSideEffect) {
  const Error error = explain([](Workshop&) {}, [](Workshop& w) { w.fixture->SetSensor(true); },
                              {true, Callback::Begin, Tape::Near});
  EXPECT_EQ(value_in(error.facts, "cause"), "unknown");
  EXPECT_EQ(value_in(error.facts, "input_field"), "");
  EXPECT_THAT(error.message, HasSubstr("Record again with --tape full"));
}

TEST_F(GameEdits, AnEditWithNoEffectIsNotTheCause) {
  const Action idle = [](Workshop& w) {
    w.world.SetContinuousPhysics(false);
    w.ground->GetFixtureList()->SetFriction(1);
    w.knob->SetFriction(1);
  };
  const auto cause_beside_idle_edits = [&](const Action& edit) {
    return cause_in(explain([](Workshop&) {}, [&](Workshop& w) { idle(w), edit(w); }).facts);
  };
  EXPECT_EQ(cause_beside_idle_edits([](Workshop& w) { w.crate->SetAngularVelocity(1); }),
            "body 3 angular_velocity");
  EXPECT_EQ(cause_beside_idle_edits([](Workshop& w) { w.revolute->EnableMotor(true); }),
            "joint 0 enable_motor");
}

TEST_F(GameEdits, WhatBothRunsDoInTheSameTickDoesNotConfuseIt) {
  const auto cause_after = [&](const Action& both, const Action& edit) {
    return cause_in(explain(both, [&](Workshop& w) { both(w), edit(w); }).facts);
  };
  EXPECT_EQ(cause_after([](Workshop& w) { w.world.DestroyBody(w.neighbour); },
                        [](Workshop& w) { w.world.ShiftOrigin({8, 0}); }),
            "world.origin.x");
  const Action lift_all = [](Workshop& w) {
    for (b2Body* body = w.world.GetBodyList(); body != nullptr; body = body->GetNext())
      body->SetTransform(body->GetPosition() + b2Vec2(0, 5), body->GetAngle());
  };
  EXPECT_THAT(cause_after(lift_all, lift_all), testing::EndsWith("position.y"));
  // A new centre of mass gives a spinning body another velocity.
  EXPECT_EQ(cause_after([](Workshop& w) { w.crate->SetAngularVelocity(9); },
                        [](Workshop& w) { w.crate->DestroyFixture(w.knob); }),
            "body 3 fixtures[1].exists");
}

TEST_F(GameEdits, AReplacedFixtureHasOneIndexInTheReport) {
  const Error error = explain([](Workshop& w) { Workshop::add_knob(w.ghost); },
                              [](Workshop& w) {
                                w.ghost->DestroyFixture(w.ghost->GetFixtureList());
                                Workshop::add_knob(w.ghost);
                                Workshop::add_knob(w.ghost);
                                w.prismatic->SetLimits(-1, 1);
                              },
                              {});
  EXPECT_THAT(error.message,
              HasSubstr("from tick 3, in body 4 fixtures[0].exists: true against false"));
}

TEST_F(GameEdits, EveryCreationDestructionAndRebuildIsNamed) {
  for (const bool asleep : {false, true}) expect_named(calls_between_steps(), {asleep});
}

TEST_F(GameEdits, ClearForcesIsNamedByTheForce) {
  const Action push = [](Workshop& w) { w.crate->ApplyForceToCenter({300, 0}, true); };
  const Error error = explain(push, [&](Workshop& w) {
    push(w);
    w.world.ClearForces();
  });
  EXPECT_EQ(cause_in(error.facts), "body 3 force.x");
}

TEST_F(GameEdits, TheEditThatMovedSomethingComesFirstAndTheOthersAreListed) {
  for (const Callback callback : {Callback::None, Callback::PostSolve}) {
    const Error error = explain([](Workshop&) {},
                                [](Workshop& w) {
                                  w.weld->SetDamping(3);
                                  w.ghost->GetFixtureList()->SetFriction(1);
                                  w.crate->ApplyLinearImpulseToCenter({3, 0}, true);
                                },
                                {true, callback});
    EXPECT_EQ(cause_in(error.facts), "body 3 linear_velocity.x");
    EXPECT_THAT(error.message,
                testing::ContainsRegex("Other edits that differ in that tick:\n"
                                       "  joint 3 damping: 0.0 against 3.0[^\n]*\n"
                                       "  body 4 fixtures.0..friction: 0.2 against 1.0"));
  }
}

TEST_F(GameEdits, AnEditThatHasOnlyWokenABodyLeadsTheLine) {
  const Error error = explain([](Workshop&) {}, [](Workshop& w) { w.crate->SetEnabled(false); });
  EXPECT_EQ(value_in(error.facts, "field"), "enabled");
  EXPECT_EQ(value_in(error.facts, "body"), "3");
}

TEST_F(GameEdits, AnExtraFixtureIsNamedThoughItShiftsTheIdsOfOthers) {
  const Action knob = [](Workshop& w) { Workshop::add_knob(w.crate); };
  const Error error = explain(knob,
                              [&](Workshop& w) {
                                Workshop::add_knob(w.neighbour);
                                knob(w);
                              },
                              {});
  EXPECT_EQ(cause_in(error.facts), "body 2 fixtures[1].exists");
  EXPECT_THAT(error.message, testing::Not(HasSubstr("body 3 fixtures")));
}

TEST_F(GameEdits, HiddenStateIsNamedByItsCauseToo) {
  const Error error =
      explain([](Workshop&) {}, [](Workshop& w) { w.prismatic->SetLimits(-1, 1); }, {});
  EXPECT_THAT(error.message, HasSubstr("Hidden state differs from tick 3, in joint 1 lower_limit"));
}

}  // namespace
}  // namespace rwd::test
