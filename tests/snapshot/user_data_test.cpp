// These hold for whatever b2_user_settings.h Box2D has. tests/platforms runs them with several.

#include "box2d2/identity/user_data.h"

#include <functional>

#include <box2d/box2d.h>

#include "file/framing.h"
#include "rwd/record.h"
#include "schema/snapshot.h"

#include "support/support.h"
#include "support/user_data.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

/// A pendulum, whose bob, fixture and joint all carry `number` in their user data.
struct Pendulum {
  explicit Pendulum(int number) { hang(number); }

  void hang(int number) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.userData = numbered<b2BodyUserData>(number);
    b2CircleShape circle;
    circle.m_radius = b2_lengthUnitsPerMeter;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.userData = numbered<b2FixtureUserData>(number);
    b2RevoluteJointDef hinge;
    hinge.Initialize(pivot, world.CreateBody(&body), {0, 1});
    hinge.userData = numbered<b2JointUserData>(number);
    hinge.bodyB->CreateFixture(&fixture);
    world.CreateJoint(&hinge);
  }

  void cut() { world.DestroyBody(world.GetBodyList()); }

  b2World world{{0, -10}};
  b2BodyDef pivot_def;
  b2Body* pivot = world.CreateBody(&pivot_def);
};

void expect_number(b2World& world, int number) {
  EXPECT_EQ(text_of(world.GetBodyList()->GetUserData()), text_of(numbered<b2BodyUserData>(number)));
  EXPECT_EQ(text_of(world.GetBodyList()->GetFixtureList()->GetUserData()),
            text_of(numbered<b2FixtureUserData>(number)));
}

void expect_joint_number(b2World& world, int number) {
  EXPECT_EQ(text_of(world.GetJointList()->GetUserData()),
            text_of(numbered<b2JointUserData>(number)));
}

TEST(UserData, ARevivedObjectGetsAllOfItBack) {
  Pendulum pendulum(7);
  const Snapshot saved = capture(pendulum.world);
  pendulum.cut();
  const Changes changes = must(restore(pendulum.world, saved));
  EXPECT_THAT(changes.joints.revived, SizeIs(1));
  expect_number(pendulum.world, 7);
  expect_joint_number(pendulum.world, 7);
}

TEST(UserData, ARingRevivesItToo) {
  struct Cutter final : Game {
    void update(Tick /*tick*/) override {
      pendulum.cut();
      pendulum.hang(8);
    }
    Pendulum pendulum{7};
  } game;
  Rollback ring(game.pendulum.world, game, {.window_ticks = 4});
  must(ring.advance());
  must(ring.rewind_to(0));
  expect_number(game.pendulum.world, 7);
  expect_joint_number(game.pendulum.world, 7);
}

TEST(UserData, TravelsInBytes) {
  Pendulum sender(7);
  const Snapshot loaded = Snapshot::from_bytes(must(capture(sender.world).to_bytes()));
  b2World empty({0, 0});
  must(restore(empty, loaded));
  expect_number(empty, 7);
  EXPECT_TRUE(must(capture(empty).to_bytes()) == must(loaded.to_bytes()));
}

#ifndef __clang__
TEST(UserData, PaddingDoesNotCount) {
  struct Padded {
    char kind = 1;
    double weight = 2;
  } dirty;
  std::memset(static_cast<void*>(&dirty), 0xff, sizeof dirty);
  dirty.kind = 1;
  dirty.weight = 2;
  EXPECT_EQ(user_data::to_bytes(dirty), user_data::to_bytes(Padded()));
}
#endif

std::string load_after(const std::function<void(StoredSnapshot&)>& change) {
  Pendulum pendulum(7);
  Buffer bytes = must(capture(pendulum.world).to_bytes());
  StoredSnapshot stored;
  must(decode(Bytes(bytes).subspan(sizeof(Preamble) + sizeof(ChunkHead)), stored));
  change(stored);
  bytes.resize(sizeof(Preamble));
  must(append_chunk(ChunkKind::Snapshot, stored, bytes));
  return outcome(restore(pendulum.world, Snapshot::from_bytes(bytes)));
}

TEST(UserData, BytesFromOtherSettingsAreRefusedByName) {
  EXPECT_EQ(load_after([](StoredSnapshot& stored) { stored.body_bytes.clear(); }), "ok");
  EXPECT_THAT(
      load_after([](StoredSnapshot& stored) { stored.body_bytes.resize(998); }),
      HasSubstr(
          "bad_input: the snapshot comes from a Box2D with other settings: its b2BodyUserData"));
  EXPECT_THAT(load_after([](StoredSnapshot& stored) { stored.build.length_unit = 39.4F; }),
              HasSubstr("b2_lengthUnitsPerMeter is 39.4"));
  EXPECT_THAT(load_after([](StoredSnapshot& stored) {
                FixtureRow& fixture = stored.state.fixtures[0];
                fixture.shape = ShapeKind::Polygon;
                fixture.vertex_count = stored.build.polygon_vertices = 40;
                stored.state.vertices.assign(40, {.fixture = fixture.id});
              }),
              HasSubstr("a polygon of 40 vertices"));
}

}  // namespace
}  // namespace rwd::test
