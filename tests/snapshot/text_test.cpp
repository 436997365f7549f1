#include "snapshot/base/text.h"

#include <bit>
#include <cmath>

#include "record/format/file.h"
#include "simulate/scenario/document/text_file.h"
#include "simulate/scenario/random.h"
#include "verify/present/print.h"

#include "support/support.h"

namespace rwd::test {
namespace {

TEST(FloatText, ReadsBackThroughADoubleToTheSameBits) {
  std::vector<float> values{0.0F, -0.0F, 1, 7.038531e-26F, 0x1.5c87fap-84F, 1e-45F, 3.4028235e38F};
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

TEST(ResultLine, KeepsUsersTextInOneValue) {
  EXPECT_EQ(result_line("x", "_PASS",
                        {{"a", "größe"},
                         {"b", "two words"},
                         {"c", "x\nREWIND_X_PASS"},
                         {"d", ""},
                         {"e", "\xff"}}),
            "REWIND_X_PASS a=größe b=\"two words\" c=\"x\\nREWIND_X_PASS\" d=\"\" e=\"\uFFFD\"\n");
}

TEST(Random, KeepsTheValuesThatStoredScenariosDependOn) {
  const std::array<std::uint64_t, 4> words{5, 6, 7, 1};
  EXPECT_EQ(Random(5, 6, 7).next(), hash(bytes_of(words)));
  EXPECT_EQ(hash({}), 0x2d06800538d394c2U);  // XXH3's published value for no input.
}

TEST(ReadText, TakesByteOrderMarksAndUtf16) {
  const Scratch scratch;
  EXPECT_EQ(must(read_text(scratch.write("a", "\xef\xbb\xbfx"))), "x");
  EXPECT_EQ(must(read_text(scratch.write("b", std::string("\xff\xfex\0\xe9\0", 6)))), "xé");
  EXPECT_EQ(must(read_text(scratch.write("c", std::string("\0x\0\xe9", 4)))), "xé");
  // Some of these characters lie across the end of a read.
  const std::string smiles = copies_of(std::string("\x3d\xd8\x00\xde", 4), 9000);
  EXPECT_TRUE(must(read_text(scratch.write("d", "\xff\xfe" + smiles))) == copies_of("😀", 9000));
  EXPECT_EQ(must(read_text(scratch.write("e", "\xff\xfe" + smiles.substr(2, 8)))), "\xff😀\xff");
}

}  // namespace
}  // namespace rwd::test
