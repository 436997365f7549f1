#include "box2d2/state/compare.h"

#include <cmath>

#include "box2d2/state/digest.h"
#include "box2d2/state/state_hash.h"

#include "support/chaos.h"
#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

TEST(Compare, NamesBodyFieldValuesAndUlps) {
  const std::vector<Pose> a{{.id = 3}, {.id = 7, .linear_velocity = {1.25F, 0}}};
  std::vector<Pose> b = a;
  b[1].linear_velocity = {std::nextafter(1.25F, 2.0F), -0.0F};
  const std::vector<Difference> differences = pose_differences(a, b);
  ASSERT_EQ(differences.size(), 2U);
  EXPECT_EQ(differences[0].text(), "body 7 linear_velocity.x: 1.25 against 1.2500001 (1 ULP)");
  EXPECT_EQ(differences[1].text(), "body 7 linear_velocity.y: 0.0 against -0.0 (1 ULP)");
  EXPECT_EQ(count_bodies(differences), 1U);
  EXPECT_NE(digest_of(a), digest_of(b));
}

TEST(Compare, SeesABodyOnOneSideOnly) {
  const std::vector<Pose> a{{.id = 1}, {.id = 5}};
  const std::vector<Pose> b{{.id = 1}, {.id = 2}};
  const std::vector<Difference> differences = pose_differences(a, b);
  ASSERT_EQ(differences.size(), 2U);
  EXPECT_EQ(differences[0].text(), "body 2 exists: false against true");
  EXPECT_EQ(differences[1].text(), "body 5 exists: true against false");
}

TEST(Compare, FindsHiddenDifferencesAndWhoseTheyAre) {
  Chaos chaos(1);
  chaos.populate();
  const State a = chaos.capture();
  State b = a;
  b.bodies[9].sleep_time = 7;
  EXPECT_THAT(comparison(a, b), HasSubstr("body 9 sleep_time"));
  EXPECT_NE(hash_of(a), hash_of(b));
  b.bodies[9].awake = false;
  EXPECT_THAT(comparison(a, b), HasSubstr("body 9 awake"));
  b.fixtures[4].friction = 0.125F;  // The ground has the first four.
  EXPECT_THAT(comparison(a, b), HasSubstr("body 1 fixtures[0].friction"));
  b.bodies[20].angle = 1;
  EXPECT_THAT(comparison(a, b), HasSubstr("body 20 angle"));
}

}  // namespace
}  // namespace rwd::test
