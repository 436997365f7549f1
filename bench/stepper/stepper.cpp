// A plug-in with a Box2D of its own inside, so that one benchmark can time two builds of Box2D.

#include "platforms/busy_scene.h"

namespace {

void build_pyramid(b2World& world) {
  constexpr int rows = 20;
  b2BodyDef def;
  def.position = {0, -0.5F};
  b2PolygonShape box;
  box.SetAsBox(500, 0.5F);
  world.CreateBody(&def)->CreateFixture(&box, 0);
  def.type = b2_dynamicBody;
  box.SetAsBox(0.5F, 0.5F);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < rows - row; ++column) {
      def.position = {static_cast<float>(2 * column + row - rows) * 0.5F,
                      static_cast<float>(row) + 0.5F};
      world.CreateBody(&def)->CreateFixture(&box, 1);
    }
  }
}

/// Nothing touches, so sines and cosines have their largest share of a step.
void build_spinners(b2World& world) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.gravityScale = 0;
  b2CircleShape ball;
  ball.m_radius = 0.5F;
  for (int i = 0; i < 500; ++i) {
    def.position = {3 * static_cast<float>(i), 0};
    def.angle = static_cast<float>(i * i % 97);
    def.angularVelocity = static_cast<float>(i % 19 - 9);
    world.CreateBody(&def)->CreateFixture(&ball, 1);
  }
}

}  // namespace

/// Runs scene 0, 1 or 2 for so short a time that both builds still do the same work.
extern "C" [[gnu::visibility("default")]] void run_scene(int scene) {
  b2World world({0, -10});
  world.SetAllowSleeping(false);
  (scene == 0 ? build_pyramid : scene == 1 ? busy::build : build_spinners)(world);
  for (int tick = 0; tick < 90; ++tick) world.Step(1.0F / 60, 8, 3);
}
