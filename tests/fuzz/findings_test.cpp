// Inputs that once got no clean answer.

#include "rwd/scenario/node.h"

#include "support/support.h"

namespace rwd::test {
namespace {

std::string copies_of(std::string_view unit, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += unit;
  return text;
}

auto is_too_many() { return testing::StartsWith("limit: f: holds more than the limit"); }

TEST(FuzzFinding, TomlWithTooManyValuesIsRefusedBeforeItFillsMemory) {
  for (const std::string& text : {"a = [" + copies_of("1,", most_values) + "1]",
                                  copies_of("a.b.c.d = 1\n", most_values / 4 + 1),
                                  copies_of("[1.2.3.4]\n", most_values / 4 + 1),
                                  "a = [" + copies_of("{a.b.c = 1},", most_values / 4) + "1]"}) {
    EXPECT_THAT(outcome(parse_toml(text, "f")), is_too_many()) << text.substr(0, 20);
  }
}

TEST(FuzzFinding, PunctuationInTomlStringsAndCommentsIsNoValue) {
  const std::string marks(most_values + 1, '=');
  EXPECT_EQ(outcome(parse_toml("a = '" + marks + "' # " + marks, "f")), "ok");
}

TEST(FuzzFinding, JsonWithTooManyValuesIsRefusedBeforeItFillsMemory) {
  EXPECT_THAT(outcome(parse_json('[' + copies_of("[1],", most_values / 2) + "1]", "f")),
              is_too_many());
}

}  // namespace
}  // namespace rwd::test
