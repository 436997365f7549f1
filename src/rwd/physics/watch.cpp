#include "rwd/physics/watch.h"

#include "rwd/model/words.h"
#include "rwd/physics/contact_lookup.h"
#include "rwd/physics/live_rows.h"

namespace rwd {
namespace {

using namespace crossing;

/// The ground may touch everything, and walking all of that in each callback would be quadratic.
constexpr int most_edges_watched = 64;

Effect aim_at(const Roster& /*roster*/, const b2World& /*world*/) {
  return {.kind = EffectKind::Settings};
}
Effect aim_at(const Roster& roster, const b2Body& body) {
  return {.kind = EffectKind::Body, .id = roster.bodies.id_of(&body).value()};
}
Effect aim_at(const Roster& roster, const b2Fixture& fixture) {
  return {.kind = EffectKind::Fixture, .id = roster.fixtures.id_of(&fixture).value()};
}
Effect aim_at(const Roster& roster, const b2Joint& joint) {
  return {.kind = EffectKind::Joint, .id = roster.joints.id_of(&joint).value()};
}
Effect aim_at(const Roster& /*roster*/, const b2Contact& contact) {
  return {.kind = EffectKind::Contact,
          .id = static_cast<Id>(node_a(contact)),
          .other_node = static_cast<Id>(node_b(contact))};
}

}  // namespace

template <class T, class Object>
Watch::Watched<T, Object>::Watched(Object& watched) : object(&watched) {
  cross_object(FromEngine{}, before, watched);
}

void Watch::note(const auto& before, const auto& after, const auto& object) {
  for_each_changed_word(before, after, [&](std::uint16_t word, std::uint32_t bits) {
    Effect& effect = effects_->emplace_back(aim_at(roster_, object));
    effect.call = call_;
    effect.word = word;
    effect.bits = bits;
  });
}

void Watch::start_near(b2Contact* contact, b2Fixture& a, b2Fixture& b) {
  cross_settings(FromEngine{}, settings_, world_);
  move_count_ = m_moveCount(world_.GetContactManager().m_broadPhase);
  if (contact != nullptr) contacts_.emplace_back(*contact);
  for (b2Fixture* fixture : {&a, &b}) {
    fixtures_.emplace_back(*fixture);
    add_surroundings(*fixture->GetBody());
  }
}

void Watch::add_surroundings(b2Body& body) {
  bodies_.emplace_back(body);
  int left = most_edges_watched;
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr && left-- > 0;
       edge = edge->next) {
    flags_.push_back({edge->contact, m_flags(*edge->contact)});
  }
  left = most_edges_watched;
  for (b2JointEdge* edge = body.GetJointList(); edge != nullptr && left-- > 0; edge = edge->next) {
    joints_.emplace_back(*edge->joint);
    bodies_.emplace_back(*edge->other);
  }
}

void Watch::add_all_bodies() {
  bodies_.clear();
  for (const auto& entry : roster_.bodies.entries()) bodies_.emplace_back(*entry.object);
}

void Watch::add_everything() {
  add_all_bodies();
  for (const auto& entry : roster_.fixtures.entries()) fixtures_.emplace_back(*entry.object);
  for (const auto& entry : roster_.joints.entries()) joints_.emplace_back(*entry.object);
  for (b2Contact* contact = world_.GetContactList(); contact != nullptr;
       contact = contact->GetNext())
    contacts_.emplace_back(*contact);
}

void Watch::finish(std::uint32_t call, std::vector<Effect>& effects) {
  call_ = call;
  effects_ = &effects;
  const auto note_all = [&](auto& watched) {
    for (const auto& [object, before] : watched)
      note(before, row_of<std::remove_cv_t<decltype(before)>>(*object), *object);
    watched.clear();
  };
  note(settings_, row_of<Settings>(world_), world_);
  note_all(bodies_);
  note_all(fixtures_);
  note_all(joints_);
  note_all(contacts_);
  for (auto [contact, flags] : flags_) {
    if (m_flags(*contact) == flags) continue;
    const auto after = row_of<ContactRow>(*contact);
    ContactRow before = after;
    cross_contact_flags(FromEngine{}, before, flags);
    note(before, after, *contact);
  }
  flags_.clear();
  if (m_moveCount(world_.GetContactManager().m_broadPhase) != move_count_) note_moves();
}

/// Only a refilter moves a proxy during a callback. So each move also leads to a fixture's filter
/// and to its flagged contacts, watched or not.
void Watch::note_moves() {
  const b2BroadPhase& broad_phase = world_.GetContactManager().m_broadPhase;
  for (const int32 node :
       std::span(m_moveBuffer(broad_phase), m_moveCount(broad_phase)).subspan(move_count_)) {
    effects_->push_back({.call = call_, .kind = EffectKind::Move, .id = static_cast<Id>(node)});
    const b2FixtureProxy& proxy = *proxy_at(world_, node);
    if (proxy.childIndex != 0) continue;
    const auto fixture = row_of<FixtureRow>(*proxy.fixture);
    FixtureRow unlike = fixture;
    ++unlike.mask_bits;
    ++unlike.group_index;
    note(unlike, fixture, *proxy.fixture);
    for (b2ContactEdge* edge = proxy.fixture->GetBody()->GetContactList(); edge != nullptr;
         edge = edge->next) {
      const auto contact = row_of<ContactRow>(*edge->contact);
      ContactRow unflagged = contact;
      unflagged.refilter = false;
      note(unflagged, contact, *edge->contact);
    }
  }
}

}  // namespace rwd
