#include "snapshot/box2d/contact_table.h"

#include <memory>

#include "snapshot/box2d/access.h"

namespace rwd {
namespace {

bool make_one_contact() {
  // A world is too large for the stack of some threads.
  const auto world = std::make_unique<b2World>(b2Vec2(0, 0));
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  for (int i = 0; i < 2; ++i) world->CreateBody(&def)->CreateFixture(&circle, 1);
  access::m_contactManager(*world).FindNewContacts();
  return true;
}

}  // namespace

void fill_contact_table() { [[maybe_unused]] static const bool filled = make_one_contact(); }

}  // namespace rwd
