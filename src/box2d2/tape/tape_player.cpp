#include "box2d2/tape/tape_player.h"

#include "base/leaves.h"
#include "base/words.h"
#include "box2d2/live/contact_lookup.h"
#include "box2d2/tape/live_rows.h"

namespace rwd {
namespace {

using namespace fields;

// A damaged tape could change these. No real callback can, and Box2D would crash on it.
bool is_safe(const Settings& /*before*/, const Settings& /*after*/) { return true; }
bool is_safe(const FixtureRow& /*before*/, const FixtureRow& /*after*/) { return true; }
bool is_safe(const BodyRow& before, const BodyRow& after) {
  return before.type == after.type && before.enabled == after.enabled;
}
bool is_safe(const JointRow& before, const JointRow& after) { return before.type == after.type; }
bool is_safe(const ContactRow& /*before*/, const ContactRow& after) {
  return after.point_count <= b2_maxManifoldPoints;
}

// Only Box2D sets these flags. An effect has them because they share a word with others.
void keep_own_flags(const auto& /*before*/, auto& /*after*/) {}
void keep_own_flags(const ContactRow& before, ContactRow& after) {
  after.touching = before.touching;
  after.has_toi = before.has_toi;
}

// Box2D aborts if it has to solve a contact that touches and has no point, as a sensor's does. A
// real callback may get away with making one, but not at every moment of a step.
bool empties_a_contact(const auto& /*before*/, const auto& /*after*/, const auto& /*object*/) {
  return false;
}
bool empties_a_contact(const ContactRow& before, const ContactRow& after,
                       const b2Contact& /*contact*/) {
  return after.touching && after.point_count < before.point_count;
}
bool empties_a_contact(const FixtureRow& before, const FixtureRow& after,
                       const b2Fixture& fixture) {
  if (!before.sensor || after.sensor) return false;
  for (const b2ContactEdge* edge = fixture.GetBody()->GetContactList(); edge != nullptr;
       edge = edge->next) {
    const b2Contact& contact = *edge->contact;
    if (contact.IsTouching() && contact.GetManifold()->pointCount == 0) return true;
  }
  return false;
}

template <class T, class Object>
bool edit_object(Object* object, const Effect& effect, bool is_wary) {
  if (object == nullptr) return false;
  const T before = row_of<T>(*object);
  T after = before;
  if (!set_word(after, effect.word, effect.bits) ||
      !well_formed<T>(std::as_bytes(std::span(&after, 1))) || !is_safe(before, after))
    return false;
  keep_own_flags(before, after);
  if (is_wary && empties_a_contact(before, after, std::as_const(*object))) return false;
  transfer_object(ToEngine{}, std::as_const(after), *object);
  return true;
}

}  // namespace

void TapePlayer::step() {
  b2ContactManager& manager = m_contactManager(world_);
  // Box2D saves some work if there is no listener at all.
  const bool listens = !effects_.empty() || observer_ != nullptr || after_call;
  b2ContactListener* const listener = std::exchange(
      manager.m_contactListener, listens ? static_cast<b2ContactListener*>(this) : nullptr);
  b2ContactFilter* const filter =
      std::exchange(manager.m_contactFilter, static_cast<b2ContactFilter*>(this));
  world_.Step(arguments_.time_step, arguments_.velocity_iterations, arguments_.position_iterations);
  manager.m_contactListener = listener;
  manager.m_contactFilter = filter;
}

void TapePlayer::BeginContact(b2Contact* contact) {
  if (observer_ != nullptr) observer_->BeginContact(contact);
  play_call();
}

void TapePlayer::EndContact(b2Contact* contact) {
  if (observer_ != nullptr) observer_->EndContact(contact);
  play_call();
}

void TapePlayer::PreSolve(b2Contact* /*contact*/, const b2Manifold* /*old_manifold*/) {
  play_call();
}

void TapePlayer::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (observer_ != nullptr) observer_->PostSolve(contact, impulse);
  play_call();
}

bool TapePlayer::ShouldCollide(b2Fixture* a, b2Fixture* b) {
  const bool stock_answer = b2ContactFilter::ShouldCollide(a, b);
  return stock_answer != play_call();
}

bool TapePlayer::play_call() {
  bool turned = false;
  for (; !effects_.empty() && effects_[0].call == call_; effects_ = effects_.subspan(1)) {
    turned = turned || effects_[0].kind == EffectKind::FilterAnswer;
    if (!apply(effects_[0])) misfit_ = true;
  }
  if (after_call) after_call(call_);
  ++call_;
  return turned;
}

bool TapePlayer::apply(const Effect& effect) {
  const b2FixtureProxy* a = proxy_at(world_, effect.id);
  const b2FixtureProxy* b = proxy_at(world_, effect.other_node);
  switch (effect.kind) {
    case EffectKind::Settings:
      return edit_object<Settings>(&world_, effect, may_have_missed_an_edit);
    case EffectKind::Body:
      return edit_object<BodyRow>(ids_.bodies.find(effect.id), effect, may_have_missed_an_edit);
    case EffectKind::Fixture:
      return edit_object<FixtureRow>(ids_.fixtures.find(effect.id), effect,
                                     may_have_missed_an_edit);
    case EffectKind::Joint:
      return edit_object<JointRow>(ids_.joints.find(effect.id), effect, may_have_missed_an_edit);
    case EffectKind::Contact:
      return a != nullptr && b != nullptr &&
             edit_object<ContactRow>(find_contact(*a, *b), effect, may_have_missed_an_edit);
    case EffectKind::Move:
      if (a != nullptr) m_contactManager(world_).m_broadPhase.TouchProxy(a->proxyId);
      return a != nullptr;
    case EffectKind::FilterAnswer:
      break;
  }
  return true;
}

}  // namespace rwd
