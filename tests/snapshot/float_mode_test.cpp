#include "run/float_mode.h"

#include <bit>
#include <cfenv>
#include <limits>

#include "support/support.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

TEST(FloatMode, SeesEachRoundingThatTheCLibrarySets) {
  for (const auto& [rounding, name] :
       {std::pair(FE_DOWNWARD, "downward"), std::pair(FE_UPWARD, "upward"),
        std::pair(FE_TOWARDZERO, "toward_zero")}) {
    ASSERT_EQ(std::fesetround(rounding), 0);
    EXPECT_THAT(outcome(check_float_mode()), HasSubstr(std::string("rounding = ") + name));
    {
      const ScopedFloatMode standard;
      EXPECT_EQ(outcome(check_float_mode()), "ok");
    }
    EXPECT_NE(outcome(check_float_mode()), "ok");
    std::fesetround(FE_TONEAREST);
  }
  EXPECT_EQ(outcome(check_float_mode()), "ok");
}

TEST(FloatMode, FlushingIsRealAndSeenAndUndone) {
  const auto half_the_smallest_normal = [] {
    const volatile float smallest = std::numeric_limits<float>::min();
    const volatile float half = smallest / 2;
    return std::bit_cast<std::uint32_t>(float{half});
  };
  {
    const ScopedFloatMode flushing({.flush_to_zero = true, .denormals_are_zero = true});
    EXPECT_EQ(half_the_smallest_normal(), 0U);
    EXPECT_TRUE(current_float_mode().denormals_are_zero);
    EXPECT_THAT(outcome(check_float_mode()), HasSubstr("flush_to_zero = true"));
    const ScopedFloatMode standard;
    EXPECT_NE(half_the_smallest_normal(), 0U);
  }
  EXPECT_NE(half_the_smallest_normal(), 0U);
  EXPECT_EQ(outcome(check_float_mode()), "ok");
}

}  // namespace
}  // namespace rwd::test
