#include "box2d2/state/keyframe_store.h"

#include <map>

#include "scenario/random.h"

#include "support/support.h"

namespace rwd::test {
namespace {

TEST(KeyframeStore, BehavesLikeAMapUnderRandomCalls) {
  struct Frame {
    Tick tick;
    int payload;
  };
  KeyframeStore<Frame> store;
  std::map<Tick, int> model;
  Random random(1);
  for (int call = 0; call < 5000; ++call) {
    const auto tick = static_cast<Tick>(random.below(40));
    // Forgetting between `stage` and `commit` must not lose the staged frame.
    store.stage() = {static_cast<Tick>(random.below(40)), call};
    const Tick staged = store.stage().tick;
    if (const std::uint64_t choice = random.below(8); choice == 0) {
      store.forget_after(tick);
      model.erase(model.upper_bound(tick), model.end());
    } else if (choice == 1 && model.upper_bound(tick) != model.begin()) {
      store.forget_before(tick);
      model.erase(model.begin(), std::prev(model.upper_bound(tick)));
    }
    store.commit();
    model[staged] = call;
    ASSERT_EQ(store.size(), model.size());
    const Frame* found = store.at_or_before(tick);
    ASSERT_EQ(
        found != nullptr ? found->payload : -1,
        model.upper_bound(tick) != model.begin() ? std::prev(model.upper_bound(tick))->second : -1);
  }
}

}  // namespace
}  // namespace rwd::test
