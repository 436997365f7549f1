#include <fstream>

#include <gmock/gmock.h>

#include "file/stored_snapshot.h"

#include "box2d3/chaos.h"
#include "box2d3/state/seen.h"
#include "support/box2d3_damage.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

Snapshot from_corpus(const std::string& name) {
  std::ifstream file(RWD_SOURCE_DIR "/tests/corpus/v3/" + name, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  return Snapshot::from_bytes(std::as_bytes(std::span(bytes)));
}

class Snapshot3 : public testing::Test {
 protected:
  World3 world;
  b2BodyId box = add_box(world.id, {0, 3}, b2_dynamicBody, 42);
};

TEST_F(Snapshot3, RevivesABodyUnderItsOldHandle) {
  const Snapshot saved = capture(world.id);
  b2DestroyBody(box);
  const b2BodyId newcomer = add_box(world.id, {5, 5}, b2_dynamicBody, 7);
  const Changes changes = must(restore(world.id, saved));
  ASSERT_TRUE(b2Body_IsValid(box));
  EXPECT_FALSE(b2Body_IsValid(newcomer));
  EXPECT_EQ(b2Body_GetUserData(box), as_user_data(42));
  EXPECT_EQ(changes.bodies.destroyed.at(0).user_data, 7U);
  EXPECT_TRUE(B2_ID_EQUALS(changes.bodies.revived.at(0).object, box));
  EXPECT_EQ(changes.shapes.revived.size(), 1U);
}

TEST_F(Snapshot3, LeavesTheUserDataOfABodyThatStays) {
  const Snapshot saved = capture(world.id);
  b2Body_SetUserData(box, as_user_data(43));
  EXPECT_EQ(capture(world.id).checksum(), saved.checksum());
  EXPECT_TRUE(must(restore(world.id, saved)).bodies.revived.empty());
  EXPECT_EQ(b2Body_GetUserData(box), as_user_data(43));
}

TEST_F(Snapshot3, TellsApartTwoBodiesThatHadOneHandleInTwoFutures) {
  const Snapshot start = capture(world.id);
  const b2BodyId first = add_box(world.id, {5, 5}, b2_dynamicBody, 1);
  const Snapshot with_first = capture(world.id);
  must(restore(world.id, start));
  const b2BodyId second = add_box(world.id, {5, 5}, b2_dynamicBody, 2);
  ASSERT_TRUE(B2_ID_EQUALS(first, second));
  EXPECT_EQ(must(restore(world.id, with_first)).bodies.destroyed.at(0).user_data, 2U);
  EXPECT_EQ(b2Body_GetUserData(first), as_user_data(1));
}

TEST_F(Snapshot3, TakesAForgottenBodyForANewOne) {
  Snapshot saved = capture(world.id);
  b2Body_SetUserData(box, as_user_data(43));
  saved.forget(box);
  EXPECT_EQ(must(restore(world.id, saved)).shapes.revived.size(), 1U);
  EXPECT_EQ(b2Body_GetUserData(box), as_user_data(42));
}

TEST_F(Snapshot3, GivesTheHandlesOfAnotherWorld) {
  const World3 other;
  const auto [object, was, user_data] =
      must(restore(other.id, capture(world.id))).bodies.revived.at(0);
  EXPECT_EQ(b2Body_GetWorld(object).index1, other.id.index1);
  EXPECT_TRUE(B2_ID_EQUALS(was, box));
}

TEST_F(Snapshot3, RefusesAWorldThatIsGoneOrInsideAStep) {
  EXPECT_THAT(capture(b2_nullWorldId).error().message, HasSubstr("does not exist"));
  const b2WorldId gone = World3().id;
  EXPECT_THAT(outcome(restore(gone, capture(world.id))), HasSubstr("does not exist"));

  add_box(world.id, {0, 3.5F});
  std::pair<b2WorldId, Snapshot> inside{world.id, {}};
  const auto filter = [](b2ShapeId, b2ShapeId, void* context) {
    auto& [id, snapshot] = *static_cast<decltype(inside)*>(context);
    snapshot = capture(id);
    return true;
  };
  b2World_SetCustomFilterCallback(world.id, filter, &inside);
  world.step();
  EXPECT_THAT(inside.second.error().message, HasSubstr("inside a step"));
}

TEST_F(Snapshot3, NamesAHiddenField) {
  add_box(world.id, {0, 2}, b2_staticBody);
  world.step();
  StoredSnapshot stored;
  must(decode_snapshot(must(capture(world.id).to_bytes()), stored));
  stored.box2d3->rows.color_contact_sims.at(0).manifold.point1.normal_impulse = 9;
  EXPECT_THAT(
      outcome(compare(capture(world.id), Snapshot::from_bytes(must(encode_snapshot(stored))))),
      HasSubstr(".manifold.point1.normal_impulse"));
}

TEST_F(Snapshot3, HasBytesOfOddButSoundWorlds) {
  b2Body_SetSleepThreshold(box, INFINITY);
  for (int parked = 0; parked < 1100; ++parked) add_box(world.id, {99, 99});
  EXPECT_EQ(outcome(capture(world.id).to_bytes()), "ok");
}

#ifdef NDEBUG  // Box2D's own validation refuses such a joint.
TEST_F(Snapshot3, HasBytesOfANewJointBetweenSleepingBodies) {
  b2WeldJointDef def = b2DefaultWeldJointDef();
  def.bodyIdA = box;
  def.bodyIdB = add_box(world.id, {5, 3});
  for (const b2BodyId body : {def.bodyIdA, def.bodyIdB}) b2Body_SetAwake(body, false);
  b2CreateWeldJoint(world.id, &def);
  EXPECT_EQ(outcome(capture(world.id).to_bytes()), "ok");
}
#endif

TEST_F(Snapshot3, RefusesTheBytesOfAnotherRelease) {
  StoredSnapshot stored;
  must(decode_snapshot(must(capture(world.id).to_bytes()), stored));
  stored.box2d3->revision ^= 1U;
  EXPECT_THAT(Snapshot::from_bytes(must(encode_snapshot(stored))).error().message,
              HasSubstr("it is 3.1."));

  EXPECT_THAT(from_corpus("boxes.snapshot").error().message, HasSubstr("it is Box2D 2"));
}

TEST_F(Snapshot3, OfTheCorpusRestoresWithItsChecksum) {
  if (b2GetVersion().revision != 1) GTEST_SKIP() << "it is from 3.1.1";
  const Snapshot stored = from_corpus("box2d3.snapshot");
  must(restore(world.id, stored));
  EXPECT_EQ(capture(world.id, stored.blob()).checksum(), 0x181dba2f6b1b978eU);
}

/// RWD_TRACE prints each damage. It needs the sanitizers, and a Box2D without assertions: a state
/// that is safe may still be absurd.
TEST(DamagedBytes3, AreRefusedOrSafeToPlay) {
  int refused = 0;
  int played = 0;
  for (std::uint32_t seed = 0; seed < seed_count(2); ++seed) {
    const World3 world;
    Chaos game(world.id, seed);
    const Tick tick = 40 + seed * 37 % 200;
    for (Tick each = 0; each < tick; ++each) game.update(each);
    StoredSnapshot sound;
    must(decode_snapshot(must(game.snapshot().to_bytes()), sound));
    std::mt19937 random(seed);
    for (int attempt = 0; attempt < 1000; ++attempt) {
      StoredSnapshot stored = sound;
      const std::string what = damage(*stored.box2d3, random);
      if (std::getenv("RWD_TRACE") != nullptr) std::cerr << what << '\n';
      const Snapshot snapshot = Snapshot::from_bytes(must(encode_snapshot(stored)));
      ++(snapshot ? played : refused);
      if (!snapshot) continue;
      const World3 target;
      Chaos victim(target.id, seed + attempt);
      victim.restore_from(snapshot);
      for (Tick each = 0; each < 12; ++each) victim.update(each);
      EXPECT_FALSE(victim.observe().empty());
    }
  }
  EXPECT_GT(refused, played / 4);
  EXPECT_GT(played, refused / 4);
  RecordProperty("refused", refused);
  RecordProperty("played", played);
}

}  // namespace
}  // namespace rwd::test
