#include "dump/compiled_dump.h"

#include <box2d/box2d.h>

namespace rwd::test {
namespace {

/// Box2D 2.4 dumps a call of CreateChain that only 2.3 has. The ghost vertices are set after it.
struct b2ChainShape : ::b2ChainShape {
  // NOLINTNEXTLINE(readability-identifier-naming)
  void CreateChain(const b2Vec2* vertices, int32 count) {
    ::b2ChainShape::CreateChain(vertices, count, {0, 0}, {0, 0});
  }
};

}  // namespace

// NOLINTNEXTLINE(readability-function-size)
void run_compiled_dump(b2World* m_world) {
#include "box2d_dump.inl"
}

}  // namespace rwd::test
