// Restores one snapshot on several threads at once, for ThreadSanitizer to watch.

#include <atomic>
#include <memory>
#include <thread>
#include <vector>

#include "rwd/record.h"

#include "drop.h"

namespace {

std::atomic<int> wrong_restores = 0;

/// Each round destroys a body, so each restore revives one. It steps no world: Box2D's statistics
/// are global, and race without harm.
void search(b2World& world, const rwd::Snapshot& root) {
  for (int round = 0; round < 200; ++round) {
    const rwd::Snapshot copy = root;  // NOLINT(performance-unnecessary-copy-initialization)
    if (!rwd::restore(world, round % 2 == 0 ? root : copy) || !root.to_bytes() ||
        rwd::capture(world).digest() != root.digest())
      ++wrong_restores;
    world.DestroyBody(world.GetBodyList());
    add_crate(world, {5, 5});
  }
}

}  // namespace

int main() {
  const auto home = std::make_unique<b2World>(b2Vec2(0, -10));
  drop_crate(*home, 30);
  const rwd::Snapshot root = rwd::capture(*home);
  {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (int i = 0; i < 3; ++i)
      threads.emplace_back([&] { search(*std::make_unique<b2World>(b2Vec2(0, 0)), root); });
    search(*home, root);
  }
  std::printf("wrong_restores=%d\n", wrong_restores.load());
  return wrong_restores == 0 ? 0 : 1;
}
