// A game whose listener takes crates out of a pool, and puts them back. Box2D allows that only
// without its assertions.

#include <vector>

#include "drop.h"

namespace {

struct Pool final : b2ContactListener {
  void BeginContact(b2Contact* /*contact*/) override {
    if (taken < crates.size()) crates[taken++]->SetEnabled(true);
    if (taken == 4) crates[0]->SetEnabled(false);
  }

  std::vector<b2Body*> crates;
  std::size_t taken = 0;
};

}  // namespace

int main() {
  Pool pool;
  b2World world({0, -10});
  world.SetContactListener(&pool);
  for (const float x : {10.0F, 20.0F, 30.0F, 40.0F, 50.0F}) {
    add_crate(world, {x, 0}, b2_staticBody);
    pool.crates.push_back(add_crate(world, {x, 1.2F}));
    pool.crates.back()->SetEnabled(false);
  }
  drop_crate(world, 120);
  return pool.taken == pool.crates.size() && !pool.crates[0]->IsEnabled() ? 0 : 1;
}
