#include "box2d2/live/callers.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "base/never_destroyed.h"
#include "box2d2/live/access.h"
#include "system/compiler.h"
#include "system/machine.h"

namespace rwd {
namespace {

struct Callers {
  const b2ContactListener* stock_listener = nullptr;
  const b2ContactFilter* stock_filter = nullptr;
  // Places in Box2D that a call stack returns to.
  const void* pair_search = nullptr;
  std::vector<const void*> edits{};
};

class Spy final : b2ContactFilter, b2ContactListener, b2DestructionListener {
 public:
  Callers watch() {
    found_ = {manager_.m_contactListener, manager_.m_contactFilter};
    world_->SetContactFilter(this);
    world_->SetContactListener(this);
    world_->SetDestructionListener(this);
    for (const Edit edit : {DestroyBody, DestroyFixture, SetEnabled, SetType})
      call_box2d(edit, add_touching_balls());
    return found_;
  }

 private:
  enum Edit : std::uint8_t { DestroyBody, DestroyFixture, SetEnabled, SetType };

  /// They have a joint too. Returns one of them.
  b2Body& add_touching_balls() {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2CircleShape circle;
    circle.m_radius = 1;
    b2FrictionJointDef joint;
    joint.collideConnected = true;
    for (b2Body** ball : {&joint.bodyA, &joint.bodyB})
      (*ball = world_->CreateBody(&def))->CreateFixture(&circle, 1);
    world_->CreateJoint(&joint);
    manager_.FindNewContacts();
    manager_.Collide();
    return *joint.bodyA;
  }

  RWD_NEVER_INLINE void call_box2d(Edit edit, b2Body& ball) {
    way_out_ = RWD_RETURN_ADDRESS();
    if (edit == DestroyBody) world_->DestroyBody(&ball);
    if (edit == DestroyFixture) ball.DestroyFixture(ball.GetFixtureList());
    if (edit == SetEnabled) ball.SetEnabled(false);
    if (edit == SetType) ball.SetType(b2_staticBody);
    way_out_ = nullptr;
  }

  /// Takes the outermost of Box2D's functions, since a step calls the inner ones too. Before
  /// `way_out_` on the stack comes `call_box2d`, and before that what it has called.
  void note_edit() {
    const system::CallStack calls = system::call_stack();
    const auto out = static_cast<std::size_t>(std::ranges::find(calls, way_out_) - calls.begin());
    if (way_out_ != nullptr && out >= 2 && out < calls.size())
      found_.edits.push_back(calls.at(out - 2));
  }

  bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) override {
    found_.pair_search = RWD_RETURN_ADDRESS();
    return true;
  }
  void EndContact(b2Contact* /*contact*/) override { note_edit(); }
  void SayGoodbye(b2Joint* /*joint*/) override { note_edit(); }
  void SayGoodbye(b2Fixture* /*fixture*/) override { note_edit(); }

  // A world is too large for the stack of some threads.
  std::unique_ptr<b2World> world_ = std::make_unique<b2World>(b2Vec2(0, 0));
  b2ContactManager& manager_ = access::m_contactManager(*world_);
  const void* volatile way_out_ = nullptr;
  Callers found_;
};

const Callers& callers() {
  static const Callers& found = *never_destroyed(Spy().watch());
  return found;
}

bool will_return_to(std::span<const void* const> places) {
  const system::CallStack calls = system::call_stack();
  return std::ranges::find_first_of(calls, places) != calls.end();
}

}  // namespace

/// The spy's first contact does it.
void fill_contact_table() { static_cast<void>(callers()); }

bool has_own_listener(const b2World& world) {
  const b2ContactListener* listener = world.GetContactManager().m_contactListener;
  return listener != nullptr && listener != callers().stock_listener;
}

bool has_own_filter(const b2World& world) {
  const b2ContactFilter* filter = world.GetContactManager().m_contactFilter;
  return filter != nullptr && filter != callers().stock_filter;
}

bool is_called_from_pair_search() { return will_return_to({&callers().pair_search, 1}); }
bool is_called_from_edit() { return will_return_to(callers().edits); }

}  // namespace rwd
