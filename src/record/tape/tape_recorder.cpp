#include "record/tape/tape_recorder.h"

#include "snapshot/box2d/access.h"

namespace rwd {
namespace {

/// The listener and the filter that a world starts with.
struct StockCallbacks {
  const b2ContactListener* listener;
  const b2ContactFilter* filter;
};

StockCallbacks stock_callbacks() {
  static const StockCallbacks stock = [] {
    const b2ContactManager manager;
    return StockCallbacks{manager.m_contactListener, manager.m_contactFilter};
  }();
  return stock;
}

}  // namespace

void step_untaped(b2World& world, const StepArguments& arguments) {
  world.Step(arguments.time_step, arguments.velocity_iterations, arguments.position_iterations);
}

void TapeRecorder::step(const StepArguments& arguments, std::vector<Effect>& effects) {
  b2ContactManager& manager = access::m_contactManager(world_);
  listener_ = std::exchange(manager.m_contactListener, static_cast<b2ContactListener*>(this));
  filter_ = std::exchange(manager.m_contactFilter, static_cast<b2ContactFilter*>(this));
  has_own_listener_ = listener_ != nullptr && listener_ != stock_callbacks().listener;
  diff_.start_step();
  effects.clear();
  effects_ = &effects;
  call_ = 0;
  has_called_the_game_ = false;
  // More bodies also mean more contacts that begin and end, so scanning all bodies after each of
  // those would be quadratic. A small world never gets near this bound.
  scans_left_ = 16 + 65536 / (1 + ids_.bodies.size());
  try {
    step_untaped(world_, arguments);
  } catch (...) {
    hand_back();
    throw;
  }
  hand_back();
}

void TapeRecorder::hand_back() {
  // If a callback has installed another listener or filter, that one stays.
  b2ContactManager& manager = access::m_contactManager(world_);
  if (manager.m_contactListener == this) manager.m_contactListener = listener_;
  if (manager.m_contactFilter == this) manager.m_contactFilter = filter_;
}

void TapeRecorder::tape_listener(b2Contact& contact, bool far_reaching, auto call) {
  if (has_own_listener_) {
    has_called_the_game_ = true;
    diff_.start_near(&contact, *contact.GetFixtureA(), *contact.GetFixtureB());
    if (watch_everything_) {
      diff_.add_everything();
    } else if (far_reaching && scans_left_ > 0) {
      --scans_left_;
      diff_.add_all_bodies();
    }
    call();
    diff_.finish(call_, *effects_);
  }
  ++call_;
}

void TapeRecorder::BeginContact(b2Contact* contact) {
  tape_listener(*contact, true, [&] { listener_->BeginContact(contact); });
}

void TapeRecorder::EndContact(b2Contact* contact) {
  tape_listener(*contact, true, [&] { listener_->EndContact(contact); });
}

void TapeRecorder::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  tape_listener(*contact, false, [&] { listener_->PreSolve(contact, old_manifold); });
}

void TapeRecorder::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  tape_listener(*contact, false, [&] { listener_->PostSolve(contact, impulse); });
}

bool TapeRecorder::ShouldCollide(b2Fixture* a, b2Fixture* b) {
  const bool stock_answer = b2ContactFilter::ShouldCollide(a, b);
  bool answer = filter_ == nullptr || stock_answer;
  if (filter_ != nullptr && filter_ != stock_callbacks().filter) {
    has_called_the_game_ = true;
    diff_.start_near(nullptr, *a, *b);
    if (watch_everything_) diff_.add_everything();
    answer = filter_->ShouldCollide(a, b);
    diff_.finish(call_, *effects_);
  }
  if (answer != stock_answer) {
    effects_->push_back(
        {.call = call_, .kind = EffectKind::FilterAnswer, .id = ids_.fixtures.id_of(b).value()});
  }
  ++call_;
  return answer;
}

}  // namespace rwd
