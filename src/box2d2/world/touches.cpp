#include "box2d2/world/touches.h"

namespace rwd {

void TouchListener::listen(std::vector<Event>* events) {
  events_ = events;
  impacts_.listen(events);
  if (events != nullptr && !is_current_) {
    touching_.clear();
    add_touching(nullptr);
  }
  is_current_ = events != nullptr;
}

void TouchListener::report_ended() {
  if (events_ == nullptr) return;
  for (const b2Contact* each = world_.GetContactList(); each != nullptr; each = each->GetNext()) {
    if (!each->IsTouching()) continue;
    const auto found = touching_.find(pair_of(*each));
    if (found != touching_.end()) found->second.lasts = found->second.touch == touch_of(*each);
  }
  for (auto entry = touching_.begin(); entry != touching_.end();) {
    if (std::exchange(entry->second.lasts, false)) {
      ++entry;
    } else {
      report_end(entry->second.touch);
      entry = touching_.erase(entry);
    }
  }
}

void TouchListener::report_begun() {
  if (events_ != nullptr) add_touching(events_);
}

void TouchListener::end_all() {
  if (events_ == nullptr) return;
  for (const auto& [pair, entry] : touching_) report_end(entry.touch);
  touching_.clear();
}

void TouchListener::BeginContact(b2Contact* contact) {
  impacts_.BeginContact(contact);
  add(*contact, events_);
}

void TouchListener::EndContact(b2Contact* contact) {
  if (const auto ended = touching_.extract(pair_of(*contact))) report_end(ended.mapped().touch);
}

TouchListener::Pair TouchListener::pair_of(const b2Contact& contact) const {
  return {ids_.fixtures.id_of(contact.GetFixtureA()).value(),
          static_cast<std::uint32_t>(contact.GetChildIndexA()),
          ids_.fixtures.id_of(contact.GetFixtureB()).value(),
          static_cast<std::uint32_t>(contact.GetChildIndexB())};
}

TouchListener::Touch TouchListener::touch_of(const b2Contact& contact) const {
  const bool a_senses = contact.GetFixtureA()->IsSensor();
  const bool b_senses = contact.GetFixtureB()->IsSensor();
  const Id a = ids_.bodies.id_of(contact.GetFixtureA()->GetBody()).value();
  const Id b = ids_.bodies.id_of(contact.GetFixtureB()->GetBody()).value();
  const bool a_is_first = a_senses != b_senses ? a_senses : a < b;
  return {a_is_first ? a : b, a_is_first ? b : a, a_senses || b_senses};
}

void TouchListener::add_touching(std::vector<Event>* events) {
  for (const b2Contact* each = world_.GetContactList(); each != nullptr; each = each->GetNext()) {
    if (each->IsTouching()) add(*each, events);
  }
}

/// The beginning of a solid contact is an impact, which is reported when the contact is solved.
void TouchListener::add(const b2Contact& contact, std::vector<Event>* events) {
  const auto [entry, is_new] = touching_.try_emplace(pair_of(contact), Entry{});
  if (!is_new) return;
  const Touch& touch = entry->second.touch = touch_of(contact);
  if (events == nullptr || !touch.is_sensor) return;
  events->push_back(
      {.kind = EventKind::SensorEnter, .body = touch.body, .other_body = touch.other_body});
}

void TouchListener::report_end(const Touch& touch) {
  events_->push_back({.kind = touch.is_sensor ? EventKind::SensorLeave : EventKind::ContactEnd,
                      .body = touch.body,
                      .other_body = touch.other_body});
}

}  // namespace rwd
