#include "math/trigonometry.h"

#include <bit>
#include <numbers>

#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

using rwd_math::arc_tangent;
using rwd_math::sine_and_cosine;

constexpr float infinity = std::numeric_limits<float>::infinity();

std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }

double error_in_ulps(float value, double truth) {
  int exponent = 0;
  std::frexp(truth, &exponent);
  return std::abs(value - truth) / std::ldexp(1.0, std::max(exponent - 24, -149));
}

/// Every other one is of the size that games use. The rest are of any size.
float any_finite(Random& random) {
  const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
  return std::isfinite(value) && random.below(2) == 0 ? value : random.between(-40, 40);
}

// MinGW's sine is itself wrong for large angles. There the pinned hash below stands in.
#ifndef __MINGW32__
TEST(Trigonometry, SineAndCosineAreWithinHalfAnUlpAndAHair) {
  // The nearest floats to multiples of pi / 2, and both sides of each change of method.
  std::vector<float> angles{
      0x1.f37c8ap+95F, 0x1.47d0fep+34F, 252.898209F,    std::numbers::pi_v<float>,
      1e-45F,          0x1.921fb4p-1F,  0x1.921fb6p-1F, 0x1.fffffep+19F,
      0x1p20F,         3.4028235e38F};
  for (Random random(1); angles.size() < 100000;) angles.push_back(any_finite(random));
  for (const float angle : angles) {
    const auto [sine, cosine] = sine_and_cosine(angle);
    ASSERT_LT(error_in_ulps(sine, std::sin(double{angle})), 0.51) << angle;
    ASSERT_LT(error_in_ulps(cosine, std::cos(double{angle})), 0.51) << angle;
  }
}
#endif

TEST(Trigonometry, TheArcTangentIsWithinHalfAnUlpAndAHair) {
  Random random(2);
  for (int i = 0; i < 100000; ++i) {
    const float y = any_finite(random);
    const float x = any_finite(random);
    ASSERT_LT(error_in_ulps(arc_tangent(y, x), std::atan2(double{y}, double{x})), 0.51)
        << y << ", " << x;
  }
}

TEST(Trigonometry, ZerosAndInfinitiesFollowCAndEveryNanIsTheSame) {
  const std::array specials{0.0F, -0.0F, 1.0F, -1.0F, infinity, -infinity};
  for (const float y : specials) {
    for (const float x : specials)
      EXPECT_EQ(bits_of(arc_tangent(y, x)),
                bits_of(static_cast<float>(std::atan2(double{y}, double{x}))))
          << y << ", " << x;
  }
  EXPECT_EQ(bits_of(sine_and_cosine(-0.0F).sine), bits_of(-0.0F));
  EXPECT_EQ(sine_and_cosine(-0.0F).cosine, 1);
  const auto odd_nan = std::bit_cast<float>(0xffc12345U);
  for (const float nan :
       {sine_and_cosine(infinity).sine, sine_and_cosine(-infinity).cosine,
        sine_and_cosine(odd_nan).sine, arc_tangent(odd_nan, 1), arc_tangent(infinity, odd_nan)})
    EXPECT_EQ(bits_of(nan), 0x7fc00000U);
}

/// Another value would make games with portable maths disagree with their earlier releases.
TEST(Trigonometry, GivesTheSameBitsEverywhere) {
  Random random(3);
  std::uint64_t chain = 0;
  for (int i = 0; i < 100000; ++i) {
    const float y = any_finite(random);
    const float x = any_finite(random);
    const auto [sine, cosine] = sine_and_cosine(y);
    chain = hash(bytes_of(std::array{sine, cosine, arc_tangent(y, x)}), chain);
  }
  EXPECT_EQ(chain, 0xe873cb0a182d402fU);
}

}  // namespace
}  // namespace rwd::test
