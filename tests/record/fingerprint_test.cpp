#include "record/tape/fingerprint.h"

#include "simulate/reader/recording.h"

#include "support/runs.h"

namespace rwd::test {
namespace {

/// Another value would give every stored recording a foreign fingerprint.
TEST(Fingerprint, TheProbeIsTheSceneThatVersion1Ran) {
  const auto box = [](Vec2 half) {
    return SceneFixture{{.half_extents = half, .shape = ShapeKind::Box}};
  };
  Simulation simulation = must(Simulation::start(
      {.bodies = {{.def = {.type = BodyType::Static}, .fixtures = {box({10, 0.5F})}},
                  {.def = {.position = {0, 1.2F}, .angle = 0.3F}, .fixtures = {box({0.5F, 0.5F})}},
                  {.def = {.position = {0.2F, 2.5F}, .angular_velocity = 7},
                   .fixtures = {box({0.6F, 0.3F})}},
                  {.def = {.position = {2, 3}}, .fixtures = {{{.radius = 0.4F}}}}},
       .joints = {{.def = {.body_b = 3, .local_anchor_a = {0, 3}, .local_anchor_b = {-2, 0}}}}}));
  std::uint64_t chain = 0;
  while (simulation.tick() < 48) chain = extend_chain(chain, must(simulation.advance({})).digest);
  EXPECT_EQ(local_fingerprint().probe, chain);
}

TEST(Fingerprint, TheProbeHasTheValueOfTheCorpusWhereAllElseIsEqual) {
  Fingerprint stored =
      must(Recording::open(source_path("tests/corpus/v1/machines.rwd"))).header().fingerprint;
  const std::uint64_t probe = std::exchange(stored.probe, local_fingerprint().probe);
  if (const std::string other = fingerprint_differences(stored, local_fingerprint());
      !other.empty())
    GTEST_SKIP() << other;
  EXPECT_EQ(local_fingerprint().probe, probe);
}

}  // namespace
}  // namespace rwd::test
