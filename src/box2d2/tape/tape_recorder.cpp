#include "box2d2/tape/tape_recorder.h"

#include "base/on_exit.h"
#include "box2d2/live/access.h"
#include "box2d2/live/own_callbacks.h"

namespace rwd {
namespace {

/// It changes if a callback creates or destroys something, or changes the tree. Without its
/// assertions, Box2D lets SetEnabled do that in the middle of a step.
std::array<int32, 5> population_of(const b2World& world) {
  const b2ContactManager& manager = world.GetContactManager();
  return {world.GetBodyCount(), world.GetJointCount(), manager.m_contactCount,
          manager.m_broadPhase.GetProxyCount(),
          access::m_insertionCount(access::m_tree(manager.m_broadPhase))};
}

}  // namespace

void step_untaped(b2World& world, const StepArguments& arguments) {
  world.Step(arguments.time_step, arguments.velocity_iterations, arguments.position_iterations);
}

bool TapeRecorder::may_call_the_game() const {
  return has_own_listener(world_) || has_own_filter(world_);
}

TapeRecorder::Reach TapeRecorder::step(const StepArguments& arguments,
                                       std::vector<Effect>& effects) {
  has_own_listener_ = has_own_listener(world_);
  has_own_filter_ = has_own_filter(world_);
  b2ContactManager& manager = access::m_contactManager(world_);
  listener_ = std::exchange(manager.m_contactListener, static_cast<b2ContactListener*>(this));
  filter_ = std::exchange(manager.m_contactFilter, static_cast<b2ContactFilter*>(this));
  const OnExit end([&] { hand_back(); });
  diff_.start_step();
  effects.clear();
  effects_ = &effects;
  call_ = 0;
  reach_ = Reach::NotCalled;
  // More bodies also mean more contacts that begin and end, so scanning all bodies after each of
  // those would be quadratic. A small world never gets near this bound.
  scans_left_ = 16 + 65536 / (1 + ids_.bodies.size());
  // A correction shows only where a step has ended. An effect also shows which call made an edit.
  const std::size_t objects = ids_.bodies.size() + ids_.fixtures.size() + ids_.joints.size() +
                              static_cast<std::size_t>(world_.GetContactCount());
  const bool is_small = objects <= 512;
  full_scans_left_ = tape_ == Tape::Checked && is_small ? 16 : 0;
  // PreSolve and PostSolve are most of the calls, and seldom edit more than their contact and its
  // bodies. To watch the rest is half of a tape's cost.
  is_sparing_ = tape_ == Tape::Checked && !is_small;
  step_untaped(world_, arguments);
  return reach_;
}

void TapeRecorder::hand_back() {
  // If a callback has installed another listener or filter, that one stays.
  b2ContactManager& manager = access::m_contactManager(world_);
  if (manager.m_contactListener == this) manager.m_contactListener = listener_;
  if (manager.m_contactFilter == this) manager.m_contactFilter = filter_;
}

/// Once `diff_` is watching. The objects that it watches may be gone afterwards.
void TapeRecorder::tape_call(auto call) {
  const std::array population = population_of(world_);
  // If the call ends a contact, Box2D comes back here before it has returned.
  const Reach so_far = std::exchange(reach_, Reach::Beyond);
  call();
  if (!same_bits(population, population_of(world_))) return;
  reach_ = std::max(so_far, world_.IsLocked() ? Reach::Values : Reach::Objects);
  diff_.finish(call_, *effects_);
}

void TapeRecorder::tape_listener(b2Contact& contact, bool far_reaching, auto call) {
  if (has_own_listener_) {
    if (reach_ == Reach::Beyond) return call();
    diff_.start(&contact, *contact.GetFixtureA(), *contact.GetFixtureB());
    if (far_reaching || !is_sparing_)
      diff_.add_near(*contact.GetFixtureA(), *contact.GetFixtureB());
    if (tape_ == Tape::Full) {
      diff_.add_everything();
    } else if (far_reaching && full_scans_left_ > 0) {
      --full_scans_left_;
      diff_.add_everything();
    } else if (far_reaching && scans_left_ > 0) {
      --scans_left_;
      diff_.add_all_bodies();
    }
    tape_call(call);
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
  if (reach_ == Reach::Beyond) return filter_ == nullptr || filter_->ShouldCollide(a, b);
  const bool stock_answer = b2ContactFilter::ShouldCollide(a, b);
  bool answer = filter_ == nullptr || stock_answer;
  if (has_own_filter_) {
    diff_.start(nullptr, *a, *b);
    diff_.add_near(*a, *b);
    if (tape_ == Tape::Full) diff_.add_everything();
    tape_call([&] { answer = filter_->ShouldCollide(a, b); });
  }
  if (answer != stock_answer) {
    effects_->push_back({.call = call_,
                         .kind = EffectKind::FilterAnswer,
                         .id = ids_.fixtures.id_of(b).value_or(no_id)});
  }
  ++call_;
  return answer;
}

}  // namespace rwd
