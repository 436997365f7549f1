#include "box2d2/live/contact_table.h"

#include <memory>

#include "box2d2/live/access.h"

namespace rwd {
namespace {

bool make_a_contact() {
  // A world is too large for the stack of some threads.
  const auto world = std::make_unique<b2World>(b2Vec2(0, 0));
  b2BodyDef def;
  def.type = b2_dynamicBody;
  const b2CircleShape point;
  for (int i = 0; i < 2; ++i) world->CreateBody(&def)->CreateFixture(&point, 0);
  access::m_contactManager(*world).FindNewContacts();
  return world->GetContactCount() > 0;
}

}  // namespace

void fill_contact_table() { [[maybe_unused]] static const bool is_filled = make_a_contact(); }

}  // namespace rwd
