// What Rewind does with a state of Box2D 3, as far as that takes no Box2D 3.

#include <set>

#include "file/stored_snapshot.h"
#include "run/digest.h"

#include "box2d3/live/splice_log.h"
#include "box2d3/state/differences.h"
#include "box2d3/state/image_hash.h"
#include "box2d3/state/validate.h"
#include "support/box2d3_damage.h"
#include "support/support.h"

namespace rwd::test {
namespace {

class Box2d3State : public testing::Test {
 protected:
  static StoredSnapshot read_snapshot() {
    StoredSnapshot read;
    must(decode_snapshot(
        must(must(File::open(source_path("tests/corpus/v3/box2d3.snapshot"))).read_all()), read));
    return read;
  }

  StoredSnapshot stored = read_snapshot();
  box2d3::State state = *stored.box2d3;
  box2d3::Image image = must(box2d3::validated(state));
  std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Box2d3State, HasTheSameHashOnEveryPlatform) {
  EXPECT_EQ(checksum_of(hash_of(image), as_bytes(stored.blob)), 0x181dba2f6b1b978eU);
}

TEST_F(Box2d3State, EveryCheckRefusesSomeDamage) {
  std::set<std::string> flaws;
  const auto check = [&](auto spoil) {
    box2d3::State damaged = state;
    spoil(damaged);
    if (const auto checked = box2d3::validated(damaged); !checked)
      flaws.insert(checked.error().message);
  };
  for (int attempt = 0; attempt < 6000; ++attempt)
    check([&](box2d3::State& each) { damage(each, random); });
  // These two are too rare to come by chance.
  for (std::size_t slot = 0; slot < state.rows.contacts.size(); ++slot)
    check([&](box2d3::State& each) { each.rows.contacts[slot].member.next = 0; });
  for (std::size_t slot = 0; slot < state.rows.bodies.size(); ++slot)
    check([&](box2d3::State& each) { each.rows.bodies[slot].type = BodyType::Kinematic; });
  EXPECT_THAT(flaws,
              testing::IsSupersetOf({"the state's rows do not fit their owners",
                                     "an event names no object",
                                     "the state lacks a part that every world has",
                                     "an array has no owner",
                                     "a list of free slots is wrong",
                                     "a body does not fit its solver set, its shapes or its chains",
                                     "a part of a body belongs to none",
                                     "a shape has a wrong count of vertices, chain or sensor",
                                     "a chain has lost a segment",
                                     "a body's list of contacts or joints is broken",
                                     "a contact or a joint belongs to no body",
                                     "a contact does not fit its shapes or its solver set",
                                     "a joint does not fit its bodies or its solver set",
                                     "an island's lists are broken",
                                     "the islands do not fit the world",
                                     "a body lacks its island",
                                     "an island waits for one that it has no joint with",
                                     "a contact leaves its island",
                                     "a joint leaves its island",
                                     "a broad-phase tree is broken",
                                     "a shape lacks its place in the broad phase",
                                     "a move is of no shape"}));
  EXPECT_THAT(flaws, testing::Contains(testing::EndsWith("= nan")));
}

TEST_F(Box2d3State, AChainNeedsASegment) {
  const auto share =
      std::ranges::find(state.shares, std::uint32_t{RWD3_CHAIN_SHAPES}, &box2d3::Share::kind);
  state.rows.chain_shapes.erase(state.rows.chain_shapes.begin(),
                                state.rows.chain_shapes.begin() + share->count);
  state.shares.erase(share);
  EXPECT_EQ(outcome(box2d3::validated(state)), "damaged: a chain has lost a segment");
}

TEST_F(Box2d3State, ANanInAPatchIsNamedAndAnInfiniteLimitIsNot) {
  const box2d3::Seen before = see(image);
  box2d3::Seen after = before;
  after.world.max_linear_speed = after.bodies[0].body.sleep_threshold = INFINITY;
  EXPECT_FALSE(find_non_finite(patch_between(before, after), after));
  after.shapes[0].shape.friction = NAN;
  EXPECT_EQ(find_non_finite(patch_between(before, after), after).value().first.text(),
            "body 1 shapes[1].friction");
}

TEST_F(Box2d3State, TwoStatesHaveADifferenceExactlyIfTheirHashesDiffer) {
  int equal = 0;
  int unequal = 0;
  for (int attempt = 0; attempt < 600; ++attempt) {
    box2d3::State damaged = state;
    SCOPED_TRACE(damage(damaged, random));
    const Result<box2d3::Image> other = box2d3::validated(damaged);
    if (!other) continue;
    const bool differ = hash_of(image) != hash_of(*other);
    ASSERT_EQ(first_difference(image, *other).has_value(), differ);
    ++(differ ? unequal : equal);
  }
  EXPECT_GT(equal, 10);
  EXPECT_GT(unequal, 100);
}

TEST_F(Box2d3State, ALogTakesAnImageAndItsRunningHashBackAndForward) {
  box2d3::ImageHash running;
  const auto note = [&](const box2d3::ByteSplice& splice) {
    const std::size_t size = image.row_size(splice.place().kind);
    running.forget(splice.place(), splice.offset / size, (splice.end() + size - 1) / size);
  };
  box2d3::SpliceLog past;
  std::vector hashes{running.of(image)};
  for (int version = 0; version < 50; ++version) {
    const box2d3::Place place{version % 2 == 0 ? RWD3_MOVES : RWD3_FREE_SLOTS};
    const std::size_t size = image.bytes(place).size();
    const std::size_t offset = 4 * (random() % (size / 4 + 1));
    const box2d3::ByteSplice splice(place, offset, size - offset, 4 * (random() % 5));
    std::ranges::fill(box2d3::SpliceLog::make_room(image, splice, &past),
                      static_cast<std::byte>(version));
    past.close_change();
    note(splice);
    hashes.push_back(running.of(image));
    ASSERT_EQ(hashes.back(), hash_of(image));
  }
  past.drop_up_to(10);
  box2d3::SpliceLog future;
  while (past.end() > 10) {
    past.pop(image, &future, note);
    ASSERT_EQ(running.of(image), hashes[past.end()]);
  }
  while (future.end() > 0) future.pop(image, &past, note);
  EXPECT_EQ(hash_of(image), hashes.back());
}

TEST(Box2d3Layout, MustFillTheSchemasRowExactly) {
  const box2d3::RowType& overlap = box2d3::type_of(RWD3_OVERLAPS);
  const std::array<rwd3_piece, 2> pieces{{{4, 4}, {0, 2}}};
  EXPECT_FALSE(box2d3::RowLayout::make({pieces.data(), 1, 8, 0, false}, overlap));
  EXPECT_FALSE(
      box2d3::RowLayout::make({pieces.data(), 2, 8, 0, false}, box2d3::type_of(RWD3_MOVES)));
  const std::array<std::uint32_t, 2> native{0xffff'0003, 7};
  box2d3::Overlap row;
  box2d3::RowLayout::make({pieces.data(), 2, 8, 0, false}, overlap)
      .value()
      .read(bytes_of(native).data(), reinterpret_cast<std::byte*>(&row));
  EXPECT_EQ(row.shape, 7);
  EXPECT_EQ(row.generation, 3);
}

}  // namespace
}  // namespace rwd::test
