#include "file/keyframe_changes.h"

#include "support/chaos.h"
#include "support/support.h"

namespace rwd::test {
namespace {

class KeyframeChanges : public testing::Test {
 protected:
  KeyframeChanges() {
    chaos.populate();
    base = {0, chaos.capture(), Notes{.names = {{0, "ground"}, {1, "one"}, {999, "gone"}}}};
    for (int tick = 0; tick < 60; ++tick) {
      chaos.step(tick);
      chaos.edit(tick);
    }
    StateDelta scratch;
    stored = changes_from(base, 60, chaos.capture(), {.names = {{0, "floor"}}}, scratch);
  }

  Chaos chaos{3};
  Keyframe base;
  Keyframe stored;
};

TEST_F(KeyframeChanges, GiveTheKeyframeBack) {
  must(make_whole(stored, base));
  EXPECT_EQ(comparison(stored.state, chaos.capture()), "equal");
  EXPECT_EQ(stored.notes->names.at(0).name, "floor");
  EXPECT_NE(stored.notes->names.back().name, "gone");
}

TEST_F(KeyframeChanges, ThatDoNotFitAreDamaged) {
  const std::vector<std::function<void(StateChanges&)>> faults{
      [](StateChanges& changes) { changes.base_tick = 7; },
      [](StateChanges& changes) { changes.rows.pop_back(); },
      [](StateChanges& changes) { changes.rows.push_back(0); },
      [](StateChanges& changes) { changes.splices.back().row = UINT32_MAX; },
      [](StateChanges& changes) { changes.splices.back().inserted = UINT32_MAX; },
      [](StateChanges& changes) { changes.splices.back().table_index = 99; },
      [](StateChanges& changes) { changes.splices.front().removed = 0; },
      [](StateChanges& changes) { std::ranges::reverse(changes.splices); },
      [](StateChanges& changes) { std::ranges::fill(changes.rows, 0xff); }};
  for (const auto& fault : faults) {
    Keyframe damaged = stored;
    fault(*damaged.changes);
    EXPECT_THAT(outcome(make_whole(damaged, base)), testing::StartsWith("damaged"));
  }
  Keyframe on_itself = stored;
  on_itself.changes->base_tick = stored.tick;
  EXPECT_THAT(outcome(make_whole(on_itself, stored)), testing::StartsWith("damaged"));
}

}  // namespace
}  // namespace rwd::test
