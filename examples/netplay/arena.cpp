#include "arena.h"

#include <cstring>
#include <utility>

namespace netplay {
namespace {

template <class T>
void append(std::vector<std::byte>& blob, const T& value) {
  static_assert(std::has_unique_object_representations_v<T>, "padding would enter the checksum");
  for (const std::byte byte : std::as_bytes(std::span(&value, 1))) blob.push_back(byte);
}

/// A blob from a peer or a file may be too short.
template <class T>
T take(std::span<const std::byte>& blob) {
  T value;
  if (blob.size() < sizeof value) return value;
  std::memcpy(static_cast<void*>(&value), blob.data(), sizeof value);
  blob = blob.subspan(sizeof value);
  return value;
}

std::uintptr_t id_of(const b2Body& body) {
  // Box2D 2.4.1 has no const GetUserData.
  return const_cast<b2Body&>(body).GetUserData().pointer;
}

b2CircleShape circle(float radius) {
  b2CircleShape shape;
  shape.m_radius = radius;
  return shape;
}

}  // namespace

Arena::Arena() {
  world.SetContactListener(this);
  const std::array<b2Vec2, 4> corners{{{-9, 0}, {-9, 12}, {9, 12}, {9, 0}}};
  b2ChainShape walls;
  walls.CreateLoop(corners.data(), corners.size());
  spawn({}, {0, 0}, walls);

  b2PolygonShape box;
  box.SetAsBox(0.4F, 0.4F);
  for (std::uint16_t i = 0; i < 3; ++i)
    spawn({.kind = Kind::Crate, .number = i}, {0, 0.5F + static_cast<float>(i)}, box);
  spawn({.kind = Kind::Player, .number = 0}, {-6, 1}, circle(0.5F));
  spawn({.kind = Kind::Player, .number = 1}, {6, 1}, circle(0.5F));
}

Arena::Entity& Arena::entity_of(const b2Body& body) { return entities_[id_of(body)]; }

std::string Arena::name_of(const b2Body& body) {
  constexpr std::array<const char*, kinds> names{"walls", "crate-", "player-", "bullet-"};
  const std::uintptr_t id = id_of(body);
  return names.at(id % kinds) + (id == Entity().id() ? "" : std::to_string(id / kinds));
}

b2Body& Arena::spawn(Entity entity, b2Vec2 position, const b2Shape& shape) {
  b2BodyDef def;
  def.type = entity.kind == Kind::Walls ? b2_staticBody : b2_dynamicBody;
  def.position = position;
  def.bullet = entity.kind == Kind::Bullet;
  def.userData.pointer = entity.id();
  entities_[entity.id()] = entity;
  b2Body& body = *world.CreateBody(&def);
  body.CreateFixture(&shape, 1);
  return body;
}

void Arena::update(const std::array<Buttons, 2>& buttons, const std::function<void()>& step) {
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    Entity& entity = entity_of(*body);
    if (entity.ticks_left > 0) --entity.ticks_left;
    if (entity.kind == Kind::Player) control(*body, buttons.at(entity.number));
  }
  step();
  remove_spent_bullets();
}

void Arena::control(b2Body& player, Buttons buttons) {
  Entity& entity = entity_of(player);
  player.ApplyForceToCenter({8 * static_cast<float>(buttons.run), 0}, buttons.run != 0);
  if (buttons.jump && player.GetPosition().y < 0.6F)
    player.SetLinearVelocity({player.GetLinearVelocity().x, 7});
  if (!buttons.fire || entity.ticks_left > 0) return;

  entity.ticks_left = 15;
  const float facing = entity.number == 0 ? 1 : -1;
  ++totals_.shots;
  const float speed = has_bug && totals_.shots >= 10 ? 18.01F : 18;
  spawn({Kind::Bullet, 40, totals_.shots}, player.GetPosition() + b2Vec2(0.8F * facing, 0.2F),
        circle(0.1F))
      .SetLinearVelocity({speed * facing, 2});
  play(Sound::Shot, static_cast<int>(entity.number));
}

void Arena::BeginContact(b2Contact* contact) {
  Entity* bullet = &entity_of(*contact->GetFixtureA()->GetBody());
  Entity* target = &entity_of(*contact->GetFixtureB()->GetBody());
  if (target->kind == Kind::Bullet) std::swap(bullet, target);
  if (bullet->kind != Kind::Bullet || target->kind != Kind::Player) return;
  bullet->ticks_left = 0;
  ++totals_.scores.at(1 - target->number);
  play(Sound::Hit, static_cast<int>(target->number));
}

void Arena::remove_spent_bullets() {
  for (b2Body* next = world.GetBodyList(); next != nullptr;) {
    b2Body* body = std::exchange(next, next->GetNext());
    const Entity entity = entity_of(*body);
    if (entity.kind != Kind::Bullet || entity.ticks_left > 0) continue;
    world.DestroyBody(body);
    entities_.erase(entity.id());
  }
}

void Arena::save(std::vector<std::byte>& blob) const {
  append(blob, totals_);
  for (const auto& [id, entity] : entities_) append(blob, entity);
}

/// No entity points to a body and no body to an entity, so there is nothing to mend.
void Arena::load(std::span<const std::byte> blob) {
  totals_ = take<Totals>(blob);
  entities_.clear();
  while (blob.size() >= sizeof(Entity)) {
    const auto entity = take<Entity>(blob);
    entities_[entity.id()] = entity;
  }
}

}  // namespace netplay
