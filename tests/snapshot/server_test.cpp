// A server that judges shots by what the shooter saw, and a client that predicts and is corrected.

#include <deque>
#include <set>

#include <box2d/box2d.h>

#include "rwd/snapshot.h"
#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

constexpr float one_metre = b2_lengthUnitsPerMeter;

/// A target that weaves across the line of fire. A hit knocks it aside.
struct Range final : Game, b2RayCastCallback {
  Range() {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.allowSleep = false;
    def.position = {10 * one_metre, 0};
    b2CircleShape disc;
    disc.m_radius = one_metre / 2;
    target = world.CreateBody(&def);
    target->CreateFixture(&disc, 1);
  }

  void update(Tick tick) override {
    if (tick % 20 == 0)
      target->SetLinearVelocity({0, (target->GetPosition().y > 0 ? -9 : 9) * one_metre});
    if (knocks.contains(tick))
      target->SetLinearVelocity(target->GetLinearVelocity() + b2Vec2(one_metre, 0));
    world.Step(1.0F / 60, 8, 3);
  }

  float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float /*fraction*/) override {
    is_hit = true;
    return 0;
  }

  bool hits(float height) {
    is_hit = false;
    world.RayCast(this, {0, height}, {99 * one_metre, height});
    return is_hit;
  }

  b2World world{{0, 0}};
  b2Body* target = nullptr;
  std::set<Tick> knocks;
  bool is_hit = false;
  Rollback ring{world, *this, {.window_ticks = 16}};
};

struct Shot {
  Tick seen = 0;
  float height = 0;
};

struct Correction {
  Tick tick = 0;
  b2Vec2 position;
  b2Vec2 velocity;
};

class Server : public testing::TestWithParam<int> {};

TEST_P(Server, CorrectsAPredictingClientWhileItCompensatesForLag) {
  Random random(GetParam());
  Range server;
  Range client;
  Range undisturbed;  // The server's run, with no look back.
  std::deque<Shot> shots;
  std::deque<Correction> corrections;
  int hits = 0;
  int hits_without_compensation = 0;
  int mispredictions = 0;
  for (Tick now = 0; now < 600; ++now) {
    if (random.below(10) == 0) shots.push_back({now, client.target->GetPosition().y});

    for (; !shots.empty() && shots[0].seen + 6 + static_cast<Tick>(random.below(6)) <= now;
         shots.pop_front()) {
      hits_without_compensation += server.hits(shots[0].height) ? 1 : 0;
      must(server.ring.rewind_to(shots[0].seen));
      ASSERT_TRUE(server.hits(shots[0].height)) << now;
      must(server.ring.rewind_to(now));
      ++hits;
      server.knocks.insert(now);
      undisturbed.knocks.insert(now);
    }
    corrections.push_back({now, server.target->GetPosition(), server.target->GetLinearVelocity()});

    for (; !corrections.empty() &&
           corrections[0].tick + 4 + static_cast<Tick>(random.below(6)) <= now;
         corrections.pop_front()) {
      const auto [tick, position, velocity] = corrections[0];
      const std::uint64_t truth = must(server.ring.digest(tick));
      if (must(client.ring.digest(tick)) != truth) {
        ++mispredictions;
        must(client.ring.rewind_to(tick));
        client.target->SetTransform(position, 0);
        client.target->SetLinearVelocity(velocity);
        while (client.ring.tick() < now) must(client.ring.advance());
      }
      must(client.ring.confirm(tick));
      ASSERT_EQ(must(client.ring.digest(tick)), truth) << tick;
    }

    for (Range* range : {&server, &client, &undisturbed}) must(range->ring.advance());
    must(server.ring.confirm(now + 1));
    ASSERT_EQ(must(server.ring.checksum(now + 1)), capture(undisturbed.world).checksum());
  }
  EXPECT_GT(mispredictions, 20);
  EXPECT_LT(hits_without_compensation, hits / 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Server, testing::Range(0, 4));

}  // namespace
}  // namespace rwd::test
