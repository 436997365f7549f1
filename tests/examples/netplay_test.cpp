#include "netplay/match.h"
#include "support/cli.h"

namespace rwd::test {
namespace {

using testing::HasSubstr;

using Sounds = std::set<std::pair<Tick, std::uint64_t>>;

/// Each tick's checksum in a game that has all buttons in time, and no ring.
std::vector<std::uint64_t> checksums_without_rollback(std::uint32_t seed, Tick ticks,
                                                      Sounds& sounds) {
  netplay::Arena arena;
  std::vector<std::uint64_t> checksums;
  for (Tick tick = 0; tick <= ticks; ++tick) {
    std::vector<std::byte> blob;
    arena.save(blob);
    checksums.push_back(capture(arena.world, blob).checksum());
    arena.play = [&](netplay::Sound sound, int player) {
      if (tick < ticks) sounds.emplace(tick, netplay::key_of(sound, player));
    };
    arena.update(
        {netplay::scripted_buttons(seed, 0, tick), netplay::scripted_buttons(seed, 1, tick)},
        [&] { arena.world.Step(netplay::time_step, 8, 3); });
  }
  return checksums;
}

class NetplayMatches : public testing::TestWithParam<std::uint32_t> {};

TEST_P(NetplayMatches, EqualAGameThatNeverRollsBack) {
  constexpr Tick ticks = 150;
  const std::uint32_t matches = RWD_SANITIZED ? 10 : 150;
  for (std::uint32_t seed = GetParam(); seed < GetParam() + matches; ++seed) {
    SCOPED_TRACE(seed);
    netplay::Match match;
    must(match.play(seed, ticks));
    Sounds sounds;
    const std::vector<std::uint64_t> expected = checksums_without_rollback(seed, ticks, sounds);
    for (const netplay::Peer* peer : {&match.host, &match.guest, &match.watcher}) {
      ASSERT_TRUE(peer->checksums.contains(ticks));
      for (const auto& [tick, checksum] : peer->checksums)
        ASSERT_EQ(checksum, expected.at(tick)) << "tick " << tick;
      ASSERT_FALSE(peer->desync);
      for (const auto& sound : sounds)
        ASSERT_EQ(peer->sounds.count(sound), sound.first >= peer->joined_at ? 1U : 0U);
    }
    ASSERT_GT(match.host.rollbacks + match.guest.rollbacks, 5);
    ASSERT_FALSE(match.host.sounds.empty());
    ASSERT_GT(match.watcher.joined_at, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(FromSeed, NetplayMatches, testing::Values(0, 1000));

using Netplay = Cli;

TEST_F(Netplay, PeersInSyncDiffCleanAndTheirFilesPassEveryCheck) {
  for (const char* seed : {"1", "2", "3"}) {
    const Ran played = shell(std::string("netplay --seed ") + seed);
    ASSERT_THAT(played, Passes());
    EXPECT_EQ(ok("diff --strict host.rwd guest.rwd")["compared"], "601");
    EXPECT_EQ(ok("diff --strict host.rwd watcher.rwd")["first_tick"], played["joined_at"]);
    EXPECT_THAT(shell("netplay --rerun watcher.rwd"), Passes());
  }
  for (const char* command : {"replay guest.rwd", "oracle watcher.rwd", "recover host.rwd -o r.rwd",
                              "diff --strict r.rwd guest.rwd", "view watcher.rwd -o page.html"})
    EXPECT_THAT(cli(command), Passes()) << command;
}

TEST_F(Netplay, APlantedDesyncIsNoticedAndExplainedByName) {
  const Ran played = shell("netplay --desync");
  EXPECT_THAT(played, FailsWith(1, "diverged"));
  EXPECT_THAT(played.err, HasSubstr("The checksums differ"));
  const Ran ran = cli("diff host.rwd guest.rwd");
  EXPECT_THAT(ran, FailsWith(1, "diverged"));
  EXPECT_EQ(ran["cause"], "input");
  EXPECT_EQ(ran["name"], "bullet-10");
  EXPECT_EQ(ran["input_name"], "bullet-10");
  EXPECT_EQ(ran["input_field"], "linear_velocity.x");
  EXPECT_THAT(ran.err, HasSubstr("attachments of tick " + ran["input_tick"] + " are equal"));

  EXPECT_THAT(shell("netplay --rerun host.rwd"), Passes());
  EXPECT_THAT(shell("netplay --rerun guest.rwd --from 90").err,
              HasSubstr("Tick " + ran["tick"] + ": "));
}

}  // namespace
}  // namespace rwd::test
