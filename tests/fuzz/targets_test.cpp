#include "fuzz/targets.h"

#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

class FuzzTarget : public testing::TestWithParam<const fuzz::Target*> {
 protected:
  [[nodiscard]] Result<> run(Bytes input) const { return GetParam()->run(input, scratch.path()); }

  Scratch scratch;
  fuzz::Seeds seeds = must(GetParam()->seeds(scratch.path()));
};

/// Flips a bit, or copies one byte over another.
Buffer mutant_of(Buffer input, Random& random) {
  std::byte& byte = input[random.below(input.size())];
  byte = random.below(2) == 0 ? byte ^ (std::byte{1} << random.below(8))
                              : input[random.below(input.size())];
  return input;
}

TEST_P(FuzzTarget, AcceptsItsSeedsAndAnswersTheirMutants) {
  for (const Buffer& seed : seeds) ASSERT_EQ(outcome(run(seed)), "ok");
  Random random(1);
  constexpr int mutants = 200;
  int refused = 0;
  for (int i = 0; i < mutants; ++i) {
    if (!run(mutant_of(seeds[i % seeds.size()], random))) ++refused;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, mutants) << "no mutant got past the framing";
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(fuzz::targets),
                         [](const auto& each) { return std::string(each.param->name); });

TEST(FuzzInput, CannotNameAFileToReadOrWrite) {
  const Scratch folder;
  const Scratch elsewhere;
  const std::string scene = fmt::format("scene = '{}'", elsewhere.write("level.json", "{}"));
  EXPECT_THAT(outcome(fuzz::scenario_target.run(fuzz::buffer_of(scene), folder.path())),
              testing::StartsWith("refused"));
  const std::string save = fmt::format("advance\nsave \"{}\"", elsewhere.path("a.rwd"));
  EXPECT_THAT(outcome(fuzz::console_target.run(fuzz::buffer_of(save), folder.path())),
              testing::StartsWith("refused"));
  EXPECT_FALSE(std::filesystem::exists(elsewhere.path("a.rwd")));
}

TEST(FuzzInput, CannotKeepTheConsoleBusy) {
  const Scratch folder;
  EXPECT_THAT(outcome(fuzz::console_target.run(fuzz::buffer_of("advance 99999"), folder.path())),
              testing::StartsWith("interrupted"));
}

}  // namespace
}  // namespace rwd::test
