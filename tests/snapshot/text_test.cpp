#include "base/text.h"

#include <bit>
#include <cmath>

#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

TEST(FloatText, ReadsBackThroughADoubleToTheSameBits) {
  std::vector<float> values{0.0F, -0.0F, 1, 7.038531e-26F, -0x1.5c87fap-84F, 1e-45F, 3.4028235e38F};
  for (Random random(1); values.size() < 20000;) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
    if (std::isfinite(value)) values.push_back(value);
  }
  for (const float value : values) {
    const auto read = static_cast<float>(std::stod(float_text(value)));
    ASSERT_EQ(std::bit_cast<std::uint32_t>(read), std::bit_cast<std::uint32_t>(value))
        << float_text(value);
  }
  EXPECT_EQ(float_text(-0.0F), "-0.0");
}

TEST(Random, KeepsTheValuesThatStoredScenariosDependOn) {
  const std::array<std::uint64_t, 4> words{5, 6, 7, 1};
  EXPECT_EQ(Random(5, 6, 7).next(), hash(bytes_of(words)));
  EXPECT_EQ(hash({}), 0x2d06800538d394c2U);  // XXH3's published value for no input.
}

}  // namespace
}  // namespace rwd::test
