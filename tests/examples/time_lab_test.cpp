#include "support/cli.h"

namespace rwd::test {
namespace {

class TimeLab : public Cli {
 protected:
  /// The lines that start with `label`.
  [[nodiscard]] Words printed(const std::string& label) const {
    Words lines = ran.lines();
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(label); });
    return lines;
  }

  Ran ran = shell("time_lab");
};

TEST_F(TimeLab, CancelsRepeatsAndBranches) {
  EXPECT_THAT(ran, Passes());
  for (const char* key : {"untouched", "repeated", "branched"}) EXPECT_EQ(ran[key], "true") << key;
  EXPECT_EQ(printed("cancel").size(), 1);
  EXPECT_EQ(printed("confirm").size(), 2);
}

TEST_F(TimeLab, ShowsWhatARestoreDoesToEachKindOfSlot) {
  const std::string before = printed("present").at(0);
  EXPECT_EQ(value_of(before, "balls"), "5");
  EXPECT_NE(value_of(before, "glow"), "0");
  EXPECT_EQ(value_of(before, "cheers"), "3");

  const std::string restored = printed("confirm").at(0);
  EXPECT_EQ(value_of(restored, "balls"), "3");
  EXPECT_EQ(value_of(restored, "glow"), "0");
  EXPECT_EQ(value_of(restored, "cheers"), "0");
  EXPECT_GT(std::stoi(value_of(restored, "score")), 300);
  EXPECT_EQ(value_of(printed("present").at(1), "score"), value_of(before, "score"));
}

TEST_F(TimeLab, UsesBothDecorators) {
  EXPECT_EQ(value_of(printed("present").at(0), "quarantined"), "4");
  EXPECT_THAT(printed("  region -2"),
              testing::ElementsAre("  region -2 loads", "  region -2 unloads"));
}

}  // namespace
}  // namespace rwd::test
