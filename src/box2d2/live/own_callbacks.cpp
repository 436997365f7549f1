#include "box2d2/live/own_callbacks.h"

#include "box2d2/live/engine.h"

namespace rwd {

// No header declares Box2D's default listener and filter, but a new manager points to them.

bool has_own_listener(const b2World& world) {
  static const b2ContactListener* const stock = b2ContactManager().m_contactListener;
  const b2ContactListener* listener = world.GetContactManager().m_contactListener;
  return listener != nullptr && listener != stock;
}

bool has_own_filter(const b2World& world) {
  static const b2ContactFilter* const stock = b2ContactManager().m_contactFilter;
  const b2ContactFilter* filter = world.GetContactManager().m_contactFilter;
  return filter != nullptr && filter != stock;
}

}  // namespace rwd
