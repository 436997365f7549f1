#include <set>

#include <box2d/box2d.h>

#include "box2d2/replay/player.h"
#include "rwd/capture.h"
#include "rwd/recorder.h"
#include "scenario/random.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

using testing::ElementsAre;

std::string touch_text(Tick tick, EventKind kind, Id body, Id other) {
  return fmt::format("{} {} {} {}", tick, label(kind), body, other);
}

/// The events that are an end of a contact or concern a sensor.
Words touches_in(std::span<const Event> events) {
  Words texts;
  for (const Event& event : events) {
    if (event.kind >= EventKind::ContactEnd)
      texts.push_back(touch_text(event.tick, event.kind, event.body, event.other_body));
  }
  return texts;
}

Words touches_until(Simulation& simulation, const Scenario& scenario, Tick tick) {
  std::vector<Event> events;
  for (Input input; simulation.tick() < tick;) {
    input_at(scenario, simulation.tick(), input);
    must(simulation.advance(input, &events));
  }
  return touches_in(events);
}

/// A crate (2) that rests on a floor (0), inside a sensor (1).
Words touches_of_crate(const std::string& input) {
  const Scenario scenario = scenario_from(R"(
body = [{type = "static", fixture = [{box = [5, 1]}]},
        {type = "static", fixture = [{circle = 3, sensor = true}]},
        {position = [0, 1.5], fixture = [{box = [0.5, 0.5]}]}]
input = [{tick = 60, )" + input + "}]");
  Simulation simulation = simulate(scenario, 0);
  return touches_until(simulation, scenario, 61);
}

TEST(ContactEvents, EndWhenACommandTakesABodyAway) {
  for (const char* command : {"do = 'destroy', body = 2", "do = 'freeze', body = 2",
                              "do = 'teleport', body = 2, position = [50, 0]",
                              "do = 'switch_preset', preset = 'bridge'"}) {
    EXPECT_THAT(touches_of_crate(command),
                testing::UnorderedElementsAre("1 sensor_enter 1 2", "61 contact_end 0 2",
                                              "61 sensor_leave 1 2"))
        << command;
  }
  EXPECT_THAT(touches_of_crate("do = 'clear_spawned'"), ElementsAre("1 sensor_enter 1 2"));
}

TEST(ContactEvents, AreTheSameAfterARestore) {
  const Scenario scenario = scenario_from(R"(preset = "ball_pit"
world.sub_steps = 2
body = [{type = "static", fixture = [{box = [3, 4], sensor = true}]}]
random = [{do = "destroy", every = 9}, {do = "freeze", every = 4, duration = 5}])");
  Simulation straight = simulate(scenario, 0);
  touches_until(straight, scenario, 90);
  const Keyframe saved = keyframe_of(straight);
  const Words expected = touches_until(straight, scenario, 130);
  EXPECT_THAT(expected, testing::Contains(testing::HasSubstr("sensor_leave")));

  Simulation fresh;
  for (Simulation* simulation : {&fresh, &straight}) {
    simulation->restore(saved);
    EXPECT_EQ(touches_until(*simulation, scenario, 130), expected);
  }
  // Ticks that nobody listened to make no difference either.
  straight.restore(saved);
  touches_until(straight, scenario, 91);
  continue_to(straight, scenario, 110);
  Simulation late = simulate(scenario, 110);
  EXPECT_EQ(touches_until(straight, scenario, 130), touches_until(late, scenario, 130));
}

/// A game that writes down what Box2D tells its own listener. A body's user data is its id.
class ListeningGame : public b2ContactListener {
 public:
  ListeningGame() {
    world.SetContactListener(this);
    add({0, -20}, 20, b2_staticBody);
    sensor = add({0, 0}, 2, b2_staticBody)->GetFixtureList();
    sensor->SetSensor(true);
  }

  b2Body* add(b2Vec2 position, float radius, b2BodyType type = b2_dynamicBody) {
    b2BodyDef def;
    def.type = type;
    def.position = position;
    def.userData.pointer = next_id_++;
    b2CircleShape circle;
    circle.m_radius = radius;
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&circle, 1);
    return body;
  }

  void step(int steps = 1) {
    for (; steps > 0; --steps, ++tick_) recorder_.step(1.0F / 60, 8, 3);
  }

  /// What a replay reports from tick `from` on.
  Words replayed(Tick from = 0) {
    if (!std::exchange(closed_, true)) must(recorder_.close());
    const Recording recording = must(Recording::open(scratch_.path("game.rwd")));
    Player player(recording);
    must(player.seek(from));
    std::vector<Event> events;
    while (player.tick() < recording.last_tick()) must(player.step(&events));
    return touches_in(events);
  }

  void BeginContact(b2Contact* contact) override {
    if (is_sensed(*contact)) hear(EventKind::SensorEnter, *contact);
    if (on_begin) on_begin();
  }
  void EndContact(b2Contact* contact) override {
    hear(is_sensed(*contact) ? EventKind::SensorLeave : EventKind::ContactEnd, *contact);
  }

  b2World world{{0, -10}};
  b2Fixture* sensor = nullptr;
  Words heard;
  std::function<void()> on_begin;

 private:
  static bool is_sensed(b2Contact& contact) {
    return contact.GetFixtureA()->IsSensor() || contact.GetFixtureB()->IsSensor();
  }

  void hear(EventKind kind, b2Contact& contact) {
    const auto a = static_cast<Id>(contact.GetFixtureA()->GetBody()->GetUserData().pointer);
    const auto b = static_cast<Id>(contact.GetFixtureB()->GetBody()->GetUserData().pointer);
    heard.push_back(touch_text(tick_ + 1, kind, std::min(a, b), std::max(a, b)));
  }

  Scratch scratch_;
  Recorder recorder_{world, scratch_.path("game.rwd")};
  Id next_id_ = 0;
  Tick tick_ = 0;
  bool closed_ = false;
};

TEST(ContactEvents, OfAGameAreThoseThatItsOwnListenerHeard) {
  ListeningGame game;
  Random random(3);
  std::vector<b2Body*> balls;
  for (int round = 0; round < 60; ++round) {
    balls.push_back(game.add({static_cast<float>(random.below(30)) / 10 - 1.5F, 2.5F}, 0.4F));
    game.step(5);
    const auto chosen = balls.begin() + static_cast<int>(random.below(balls.size()));
    b2Body& ball = **chosen;
    if (round % 5 == 0) ball.SetEnabled(!ball.IsEnabled());
    if (round % 5 == 1) ball.SetType(b2_staticBody);
    if (round % 5 == 2) ball.SetLinearVelocity({0, 9});
    if (round % 5 == 3 && ball.GetFixtureList() != nullptr)
      ball.DestroyFixture(ball.GetFixtureList());
    if (round % 5 == 4) {
      game.world.DestroyBody(&ball);
      balls.erase(chosen);
    }
  }
  game.step();
  const Words all = game.replayed();
  EXPECT_GT(all.size(), 100U);
  EXPECT_EQ(std::multiset(all.begin(), all.end()),
            std::multiset(game.heard.begin(), game.heard.end()));
  const auto later =
      std::ranges::find_if(all, [](const std::string& text) { return std::stoi(text) > 170; });
  EXPECT_EQ(game.replayed(170), Words(later, all.end()));
}

TEST(ContactEvents, ASensorIsEnteredWhenItIsTurnedOnAndLeftWhenItIsTurnedOff) {
  ListeningGame game;
  game.add({0, 1.5F}, 0.4F);
  game.sensor->SetSensor(false);
  game.on_begin = [&] { game.sensor->SetSensor(true); };
  game.step();
  game.sensor->SetSensor(false);
  game.step();
  EXPECT_THAT(game.replayed(),
              ElementsAre("1 contact_end 1 2", "1 sensor_enter 1 2", "2 sensor_leave 1 2"));
}

TEST(ContactEvents, AGameThatRestoresItsWorldEntersTheSensorAgain) {
  ListeningGame game;
  b2Body* ball = game.add({0, 1.5F}, 0.4F);
  game.step();
  const Snapshot inside = capture(game.world);
  ball->SetTransform({0, 9}, 0);
  game.step();
  must(restore(game.world, inside));
  game.step();
  EXPECT_THAT(game.replayed(),
              ElementsAre("1 sensor_enter 1 2", "2 sensor_leave 1 2", "3 sensor_enter 1 2"));
}

}  // namespace
}  // namespace rwd::test
