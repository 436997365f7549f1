// Inputs that once got no clean answer.

#include "base/limits.h"
#include "box2d2/state/patch.h"
#include "scenario/document/node.h"
#include "scenario/dump/dump.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

auto is_too_many() { return testing::StartsWith("limit: f: holds more than the limit"); }

TEST(FuzzFinding, TomlWithTooManyValuesIsRefusedBeforeItFillsMemory) {
  for (const std::string& text :
       {"a = [" + copies_of("1,", limits::values) + "1]", copies_of("a = 1\n", limits::values + 1),
        copies_of("[1]\n", limits::values + 1),
        "a = [" + copies_of("{a = 1},", limits::values / 2) + "1]"}) {
    EXPECT_THAT(outcome(parse_toml(text, "f")), is_too_many()) << text.substr(0, 20);
  }
}

TEST(FuzzFinding, TomlWithTooManyDottedKeysIsRefusedBeforeItFillsMemory) {
  for (const std::string& text : {copies_of("a.b.c.d = 1\n", limits::values / 4 + 1),
                                  copies_of("[1.2.3.4]\n", limits::values / 4 + 1),
                                  "a = [" + copies_of("{a.b.c = 1},", limits::values / 4) + "1]"}) {
    EXPECT_THAT(outcome(parse_toml(text, "f")), testing::MatchesRegex("limit: f:.* 250000 dots .*"))
        << text.substr(0, 20);
  }
}

TEST(FuzzFinding, ADumpedJointWhoseTypeIsShorterThanItsSuffixIsRefused) {
  EXPECT_THAT(
      outcome(read_dump(
          "b2Vec2 g(0, 0); b2X jd JointDef jd; joints[0] = m_world->CreateJoint(&jd);", "f")),
      testing::HasSubstr(R"(Box2D dumps no "b2X")"));
}

TEST(FuzzFinding, EachPartOfADottedKeyIsAValue) {
  const std::string text = copies_of("a.b = 1\n", 10) + copies_of("a = 1\n", limits::values - 19);
  EXPECT_THAT(outcome(parse_toml(text, "f")), is_too_many());
}

TEST(FuzzFinding, PunctuationInTomlStringsAndCommentsIsNoValue) {
  const std::string marks(limits::values + 1, '=');
  EXPECT_EQ(outcome(parse_toml("a = '" + marks + "' # " + marks, "f")), "ok");
}

TEST(FuzzFinding, JsonWithTooManyValuesIsRefusedBeforeItFillsMemory) {
  EXPECT_THAT(outcome(parse_json('[' + copies_of("[1],", limits::values / 2) + "1]", "f")),
              is_too_many());
}

TEST(FuzzFinding, OneSpliceCannotAskForMillionsOfMoves) {
  const State before = keyframe_of(simulate(rewind_lab(), 1)).state;
  State after = before;
  after.moves.push_back({0});
  Patch patch;
  StateDelta undo;
  diff_states(after, before, undo);
  make_patch(after, undo, patch);
  ASSERT_EQ(patch.splices.size(), 1U);
  EXPECT_EQ(outcome(apply_patch(patch, after = before)), "ok");
  patch.splices[0].inserted = 2'000'000;
  EXPECT_THAT(outcome(apply_patch(patch, after = before)), testing::StartsWith("limit"));
}

}  // namespace
}  // namespace rwd::test
