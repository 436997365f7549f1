#include "box2d2/tape/fingerprint.h"

#include <box2d/b2_common.h>

#include "file/recording.h"

#include "support/cli.h"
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

TEST(Fingerprint, TheProbesHaveTheValuesOfTheCorpusWhereAllElseIsEqual) {
  for (const std::string& version : Words{"v1", "v2", "v3"}) {
    const Fingerprint stored =
        must(Recording::open(source_path("tests/corpus/" + version + "/machines.rwd")))
            .header()
            .fingerprint;
    Fingerprint unprobed = stored;
    unprobed.probe = unprobed.second_probe = 0;
    if (const std::string other = fingerprint_differences(unprobed, local_fingerprint());
        !other.empty())
      GTEST_SKIP() << other;
    EXPECT_EQ(fingerprint_differences(stored, local_fingerprint()), "");
  }
}

TEST(Fingerprint, TheMeasuredTuningIsThatOfTheHeaders) {
  const Tuning& tuning = local_fingerprint().tuning;
  for (const auto& [measured, constant] : std::vector<std::pair<float, float>>{
           {tuning.max_translation, b2_maxTranslation},
           {tuning.max_rotation, b2_maxRotation},
           {tuning.linear_slop, b2_linearSlop},
           {tuning.angular_slop, b2_angularSlop},
           {tuning.baumgarte, b2_baumgarte},
           {tuning.max_linear_correction, b2_maxLinearCorrection},
           {tuning.max_angular_correction, b2_maxAngularCorrection},
           {tuning.time_to_sleep, b2_timeToSleep},
           {tuning.linear_sleep_tolerance, b2_linearSleepTolerance},
           {tuning.angular_sleep_tolerance, b2_angularSleepTolerance},
           {tuning.aabb_multiplier, b2_aabbMultiplier}}) {
    EXPECT_EQ(measured, std::stof(fmt::format("{:.3g}", constant)));
  }
}

TEST(Fingerprint, EditsCountUnlessAFileIsTooOldToTell) {
  Fingerprint edited = local_fingerprint();
  edited.tuning.max_translation = 20;
  edited.edited_source = 0xab;
  EXPECT_EQ(
      fingerprint_differences(edited, local_fingerprint()),
      R"(b2_maxTranslation: "20.0" against "2.0"; edited_source: "00000000000000ab" against "none")");
  Fingerprint old = local_fingerprint();
  old.tuning = {};
  EXPECT_EQ(fingerprint_differences(old, edited), "");
}

TEST(Fingerprint, ThePlatformCountsUnlessBothSidesHavePortableMaths) {
  Fingerprint here = local_fingerprint();
  Fingerprint there = here;
  there.c_library = "ucrt";
  there.build.portable_math = true;
  EXPECT_THAT(fingerprint_differences(here, there),
              testing::ContainsRegex("c_library.*portable_math"));
  here.build.portable_math = true;
  EXPECT_EQ(fingerprint_differences(here, there), "");
  ++there.second_probe;
  EXPECT_THAT(fingerprint_differences(here, there), testing::StartsWith("second_probe"));
}

using Fingerprints = Cli;

TEST_F(Fingerprints, TellTheTwoSinesOfGlibcApart) {
  scratch.write("turned.toml",
                "ticks = 1\n[[body]]\nangle = 17.278738\n[[body.fixture]]\ncircle = 1\n");
  const std::string with_the_other = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 rewind-cli ";
  if (ok("record turned.toml -o run.rwd")["chain"] ==
      shell(with_the_other + "record turned.toml -o other.rwd")["chain"])
    GTEST_SKIP() << "this machine has only one";
  EXPECT_THAT(shell(with_the_other + "replay run.rwd"), FailsWith(3, "fingerprint"));
}

}  // namespace
}  // namespace rwd::test
