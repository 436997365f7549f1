#include "box2d2/tape/callback_diff.h"

#include <cstring>

#include "base/words.h"
#include "box2d2/live/contact_lookup.h"
#include "box2d2/tape/live_rows.h"

namespace rwd {
namespace {

using namespace fields;

bool same_settings(const Settings& settings, const b2World& world) {
  bool same = true;
  transfer_settings(
      [&]<class T>(const T& field, const auto& member) {
        same &= std::memcmp(static_cast<const void*>(&field), &member, sizeof(T)) == 0;
      },
      settings, world);
  return same;
}

Effect aim_at(const ObjectIds& /*ids*/, const b2World& /*world*/) {
  return {.kind = EffectKind::Settings};
}
Effect aim_at(const ObjectIds& ids, const b2Body& body) {
  return {.kind = EffectKind::Body, .id = ids.bodies.id_of(&body).value_or(no_id)};
}
Effect aim_at(const ObjectIds& ids, const b2Fixture& fixture) {
  return {.kind = EffectKind::Fixture, .id = ids.fixtures.id_of(&fixture).value_or(no_id)};
}
Effect aim_at(const ObjectIds& ids, const b2Joint& joint) {
  return {.kind = EffectKind::Joint, .id = ids.joints.id_of(&joint).value_or(no_id)};
}
Effect aim_at(const ObjectIds& /*ids*/, const b2Contact& contact) {
  return {.kind = EffectKind::Contact,
          .id = static_cast<Id>(node_a(contact)),
          .other_node = static_cast<Id>(node_b(contact))};
}

}  // namespace

void CallbackDiff::note(const auto& before, const auto& after, const auto& object) {
  for_each_changed_word(before, after, [&](std::uint16_t word, std::uint32_t bits) {
    Effect& effect = effects_->emplace_back(aim_at(ids_, object));
    effect.call = call_;
    effect.word = word;
    effect.bits = bits;
  });
}

template <class T, class Object>
inline void CallbackDiff::note_changes(Watched<Object>& watched) {
  if (watched.copy.equals(*watched.object)) return;
  note(row_of<T>(watched.copy.as_object()), row_of<T>(*watched.object), *watched.object);
}

void CallbackDiff::start_step() {
  settings_ = row_of<Settings>(world_);
  forget_further();
}

void CallbackDiff::start(b2Contact* contact, b2Fixture& a, b2Fixture& b) {
  move_count_ = m_moveCount(world_.GetContactManager().m_broadPhase);
  contact_.object = nullptr;
  if (contact != nullptr) contact_.take(*contact);
  near_bodies_[0].take(*a.GetBody());
  near_bodies_[1].take(*b.GetBody());
  watches_near_ = false;
}

void CallbackDiff::add_near(b2Fixture& a, b2Fixture& b) {
  watches_near_ = true;
  near_fixtures_[0].take(a);
  near_fixtures_[1].take(b);
  std::size_t flag_count = 0;
  add_surroundings(*a.GetBody(), flag_count);
  add_surroundings(*b.GetBody(), flag_count);
  flag_count_ = flag_count;
}

inline void CallbackDiff::add_surroundings(b2Body& body, std::size_t& flag_count) {
  const std::size_t end = flag_count + most_edges;
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr && flag_count < end;
       edge = edge->next) {
    flags_[flag_count++] = {edge->contact, m_flags(*edge->contact)};
  }
  std::size_t left = most_edges;
  for (b2JointEdge* edge = body.GetJointList(); edge != nullptr && left-- > 0; edge = edge->next) {
    watches_further_ = true;
    joints_.emplace_back(edge->joint, row_of<JointRow>(*edge->joint));
    bodies_.emplace_back().take(*edge->other);
  }
}

void CallbackDiff::add_all_bodies() {
  watches_further_ = true;
  bodies_.resize(ids_.bodies.size());
  for (auto watched = bodies_.begin(); const auto& entry : ids_.bodies.entries())
    (watched++)->take(*entry.object);
}

void CallbackDiff::add_everything() {
  add_all_bodies();
  for (const auto& entry : ids_.fixtures.entries()) fixtures_.emplace_back().take(*entry.object);
  for (const auto& entry : ids_.joints.entries())
    joints_.emplace_back(entry.object, row_of<JointRow>(*entry.object));
  for (b2Contact* contact = world_.GetContactList(); contact != nullptr;
       contact = contact->GetNext())
    contacts_.emplace_back().take(*contact);
}

void CallbackDiff::finish(std::uint32_t call, std::vector<Effect>& effects) {
  call_ = call;
  effects_ = &effects;
  if (!same_settings(settings_, world_)) {
    const Settings before = std::exchange(settings_, row_of<Settings>(world_));
    note(before, settings_, world_);
  }
  for (auto& body : near_bodies_) note_changes<BodyRow>(body);
  if (watches_near_)
    for (auto& fixture : near_fixtures_) note_changes<FixtureRow>(fixture);
  if (contact_.object != nullptr) note_changes<ContactRow>(contact_);
  if (watches_near_) note_flags();
  if (watches_further_) note_further();
  if (m_moveCount(world_.GetContactManager().m_broadPhase) != move_count_) note_moves();
}

inline void CallbackDiff::note_flags() {
  for (auto [contact, flags] : std::span(flags_).first(flag_count_)) {
    if (m_flags(*contact) == flags) continue;
    const auto after = row_of<ContactRow>(*contact);
    ContactRow before = after;
    transfer_contact_flags(FromEngine{}, before, flags);
    note(before, after, *contact);
  }
}

void CallbackDiff::note_further() {
  for (auto& body : bodies_) note_changes<BodyRow>(body);
  for (auto& fixture : fixtures_) note_changes<FixtureRow>(fixture);
  for (auto& contact : contacts_) note_changes<ContactRow>(contact);
  for (const auto& [joint, before] : joints_) note(before, row_of<JointRow>(*joint), *joint);
  forget_further();
}

void CallbackDiff::forget_further() {
  watches_further_ = false;
  bodies_.clear();
  fixtures_.clear();
  contacts_.clear();
  joints_.clear();
}

/// During a callback, only Refilter and SetFilterData queue a proxy. So for each queued proxy,
/// write down its fixture's filter and the flags of its contacts, even if that fixture was not
/// being watched.
void CallbackDiff::note_moves() {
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
