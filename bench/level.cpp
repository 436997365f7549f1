#include "level.h"

namespace rwd::bench {

Level::Level(Options options) : has_bullets_(options.bullets) {
  b2BodyDef def;
  b2PolygonShape box;
  b2Body* ground = options.body_for_each_tile ? nullptr : world.CreateBody(&def);
  for (int column = 0; column < 1000; ++column) {
    for (int row = 0; row < 5; ++row) {
      def.position = {static_cast<float>(column), -0.5F - static_cast<float>(row)};
      box.SetAsBox(0.5F, 0.5F, ground != nullptr ? def.position : b2Vec2_zero, 0);
      (ground != nullptr ? ground : world.CreateBody(&def))->CreateFixture(&box, 0);
    }
  }
  def.type = b2_dynamicBody;
  box.SetAsBox(0.4F, 0.4F);
  for (int i = 0; i < 520; ++i) {
    def.position = {1 + 1.9F * static_cast<float>(i), 0.42F};
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&box, 1);
    if (i % 26 == 0) jumpers_.push_back(body);
  }
  for (Tick tick = 0; tick < 120; ++tick) step(tick);
}

void Level::play(Tick tick) {
  for (Tick turn = 0; b2Body * jumper : jumpers_) {
    if ((tick + 3 * turn++) % 60 == 0) jumper->SetLinearVelocity({0, 4});
  }
  if (has_bullets_) shoot();
}

/// The bullets are the newest bodies, so the level needs no state beside its world.
void Level::shoot() {
  b2Body* oldest = world.GetBodyList();
  for (int i = 1; i < 30; ++i) oldest = oldest->GetNext();
  if (oldest->IsBullet()) world.DestroyBody(oldest);
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.bullet = true;
  def.position = {0, 10};
  def.linearVelocity = {60, 0};
  b2CircleShape ball;
  ball.m_radius = 0.1F;
  world.CreateBody(&def)->CreateFixture(&ball, 1);
}

}  // namespace rwd::bench
