#include "snapshot/box2d/first_contact.h"

#include <memory>

#include "snapshot/box2d/access.h"
#include "system/compiler.h"

namespace rwd {
namespace {

struct WatchfulFilter final : b2ContactFilter {
  bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) override {
    call_site = RWD_RETURN_ADDRESS();
    return true;
  }

  const void* call_site = nullptr;
};

const void* make_one_contact() {
  WatchfulFilter filter;
  // A world is too large for the stack of some threads.
  const auto world = std::make_unique<b2World>(b2Vec2(0, 0));
  world->SetContactFilter(&filter);
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  for (int i = 0; i < 2; ++i) world->CreateBody(&def)->CreateFixture(&circle, 1);
  access::m_contactManager(*world).FindNewContacts();
  return filter.call_site;
}

}  // namespace

const void* filter_call_site() {
  static const void* const call_site = make_one_contact();
  return call_site;
}

void fill_contact_table() { static_cast<void>(filter_call_site()); }

}  // namespace rwd
