// A world that is restored again and again, beside a twin that never is.

#include <map>

#include <gmock/gmock.h>

#include "box2d3/chaos.h"
#include "box2d3/snapshot/snapshot_content.h"

namespace rwd::test {
namespace {

constexpr Tick twin_ticks = 450;

/// Spoils the snapshot of the past with a part of that of the present.
using Omission = std::function<void(box2d3::Image& past, const box2d3::Image& present)>;

enum class Way : std::uint8_t { InPlace, IntoAnother, ThroughBytes };

struct Chaotic {
  explicit Chaotic(std::uint32_t seed) : game(world.id, seed) {
#ifdef NDEBUG
    game.spares_assertions = seed % 2 == 0;
#endif
  }

  World3 world;
  Chaos game;
};

struct Tally {
  int restores = 0;
  std::optional<Tick> mismatch;
};

void play_another_future(Chaos& game, Tick from, Tick length) {
  game.seed += 1000;
  for (Tick tick = from; tick < from + length; ++tick) game.update(tick);
  game.seed -= 1000;
}

Tally run_beside_twin(std::uint32_t seed, Way way, bool compares_checksums = true,
                      const Omission& omit = nullptr) {
  Chaotic twin(seed);
  std::array pair{std::make_unique<Chaotic>(seed), std::make_unique<Chaotic>(seed)};
  Tally tally;
  for (Tick tick = 0; tick < twin_ticks; ++tick) {
    Snapshot saved = pair[0]->game.snapshot();
    if (way == Way::ThroughBytes) saved = Snapshot::from_bytes(must(saved.to_bytes()));
    play_another_future(pair[0]->game, tick, 1 + tick % 5);
    if (omit) {
      omit(const_cast<box2d3::Image&>(SnapshotContent::of(saved).image),  // NOLINT(*-const-cast)
           SnapshotContent::of(capture(pair[0]->world.id)).image);
    }
    if (way != Way::InPlace) std::swap(pair[0], pair[1]);
    if (way != Way::InPlace && tick % 7 == 0) pair[0] = std::make_unique<Chaotic>(seed);
    Chaos& game = pair[0]->game;
    game.restore_from(saved);
    ++tally.restores;
    const bool was_equal = game.observe() == twin.game.observe();
    game.update(tick);
    twin.game.update(tick);
    if (!was_equal || game.observe() != twin.game.observe()) return {tally.restores, tick};
    if (compares_checksums) must(compare(game.snapshot(), twin.game.snapshot()));
  }
  return tally;
}

class Twin : public testing::TestWithParam<Way> {};

TEST_P(Twin, NeverDiffers) {
  int restores = 0;
  for (std::uint32_t seed = 0; seed < seed_count(4) && !HasFailure(); ++seed) {
    const Tally tally = run_beside_twin(seed, GetParam());
    EXPECT_EQ(tally.mismatch, std::nullopt) << "seed " << seed;
    restores += tally.restores;
  }
  RecordProperty("restores", restores);
}

INSTANTIATE_TEST_SUITE_P(Restores, Twin,
                         testing::Values(Way::InPlace, Way::IntoAnother, Way::ThroughBytes));

#if defined(__linux__) && defined(__x86_64__)
/// Box2D may crash or hang on such a state, and that counts as noticed. Checksums would notice
/// anything, so they are used only for the slots of the solver sets, which no call shows.
void expect_noticed(const Omission& omit, std::string_view part) {
  const auto run = [&]() noexcept {
    alarm(10);
    for (std::uint32_t seed = 0; seed < 8; ++seed)
      if (run_beside_twin(seed, Way::InPlace, part == "sets", omit).mismatch) std::_Exit(1);
    std::_Exit(0);
  };
  EXPECT_DEATH(run(), "") << part;
}

TEST(TwinDeathTest, DiffersIfAnyKindOfArrayIsLeftOut) {
  for (std::size_t each = 0; each < box2d3::kind_count; ++each) {
    const auto kind = static_cast<box2d3::Kind>(each);
    const auto omit = [&](box2d3::Image& past, const box2d3::Image& present) {
      for (std::uint32_t owner = 0;
           owner < std::max(past.owner_count(kind), present.owner_count(kind)); ++owner) {
        const Bytes rows = present.bytes({kind, owner});
        past.buffer({kind, owner}).assign(rows.begin(), rows.end());
      }
    };
    expect_noticed(omit, box2d3::type_of(kind).name);
  }
}

TEST(TwinDeathTest, DiffersIfAHiddenFieldOfTheWorldIsLeftOut) {
  const auto omit = [](box2d3::Image& past, const box2d3::Image& present) {
    constexpr std::size_t offset = offsetof(box2d3::World, island_to_split);
    std::memcpy(&past.buffer({RWD3_WORLD})[offset], &present.bytes({RWD3_WORLD})[offset],
                sizeof(int));
  };
  expect_noticed(omit, "island_to_split");
}
#endif

/// A game that learns of objects only from `Changes`.
template <class Id>
void mend(const ObjectChanges<Id>& changes, std::map<int, std::uintptr_t>& known) {
  for (const auto& [was, user_data] : changes.destroyed) {
    EXPECT_EQ(known[was.index1], user_data);
    known.erase(was.index1);
  }
  for (const auto& [object, was, user_data] : changes.revived) {
    EXPECT_TRUE(B2_ID_EQUALS(object, was));
    EXPECT_TRUE(known.emplace(object.index1, user_data).second);
  }
}

template <class Id>
std::map<int, std::uintptr_t> user_data_of(const std::vector<Id>& objects, void* (*get)(Id)) {
  std::map<int, std::uintptr_t> words;
  for (const Id object : objects) words[object.index1] = std::bit_cast<std::uintptr_t>(get(object));
  return words;
}

TEST(Changes3, ListExactlyTheBodiesAndJointsThatCameOrWent) {
  Chaotic own(5);
  Chaos& game = own.game;
  std::size_t changed = 0;
  for (Tick tick = 0; tick < twin_ticks; game.update(tick++)) {
    const Snapshot saved = game.snapshot();
    play_another_future(game, tick, 6);
    std::map bodies = user_data_of(game.bodies(), b2Body_GetUserData);
    std::map joints = user_data_of(game.joints(), b2Joint_GetUserData);
    game.loaded = [&](const Changes& changes) {
      mend(changes.bodies, bodies);
      mend(changes.joints, joints);
      changed += changes.bodies.revived.size();
    };
    game.restore_from(saved);
    ASSERT_EQ(bodies, user_data_of(game.bodies(), b2Body_GetUserData));
    ASSERT_EQ(joints, user_data_of(game.joints(), b2Joint_GetUserData));
  }
  EXPECT_GT(changed, 50U);
}

/// The two releases simulate differently. Each must give this on every platform and with any SIMD.
TEST(Checksum3, IsPinned) {
  std::uint64_t sum = 0;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Chaotic own(2 * seed);
    for (Tick tick = 0; tick < 1500; ++tick) {
      own.game.update(tick);
      sum = sum * 31 + own.game.snapshot().checksum();
    }
  }
  EXPECT_EQ(sum, b2GetVersion().revision == 0 ? 0x66255602737ea3e6U : 0xb5c8ef3ba221f793U)
      << std::hex << sum;
}

}  // namespace
}  // namespace rwd::test
