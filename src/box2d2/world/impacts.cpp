#include "box2d2/world/impacts.h"

#include "box2d2/live/convert.h"

namespace rwd {

void ImpactListener::listen(std::vector<Event>* events) {
  events_ = events;
  begun_.clear();
}

void ImpactListener::BeginContact(b2Contact* contact) {
  const bool is_sensor = contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor();
  if (!is_sensor && !std::ranges::binary_search(begun_, contact)) {
    begun_.insert(std::ranges::lower_bound(begun_, contact), contact);
  }
}

void ImpactListener::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  const auto found = std::ranges::lower_bound(begun_, contact);
  if (found == begun_.end() || *found != contact) return;
  begun_.erase(found);
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  const bool two_points = impulse->count == 2;
  const auto [body, other] =
      std::minmax({ids_.bodies.id_of(contact->GetFixtureA()->GetBody()).value(),
                   ids_.bodies.id_of(contact->GetFixtureB()->GetBody()).value()});
  events_->push_back(
      {.kind = EventKind::Impact,
       .body = body,
       .other_body = other,
       .point = from_b2(two_points ? 0.5F * (manifold.points[0] + manifold.points[1])
                                   : manifold.points[0]),
       .impulse = impulse->normalImpulses[0] + (two_points ? impulse->normalImpulses[1] : 0)});
}

}  // namespace rwd
