#include "game.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <sstream>
#include <utility>

namespace platformer {
namespace {

constexpr rwd::Tick ticks_between_turns = 200;
constexpr rwd::Tick ticks_between_shots = 20;
constexpr float run_speed = 3;
constexpr float spring_speed = 8;
constexpr float bullet_speed = 25;
constexpr float rope_strength = 30;

/// The entities of a pair, in the order of their enum.
std::pair<Entity, Entity> pair_of(b2Fixture* a, b2Fixture* b) {
  return std::minmax({entity_of(a), entity_of(b)});
}

std::pair<Entity, Entity> pair_of(b2Contact* contact) {
  return pair_of(contact->GetFixtureA(), contact->GetFixtureB());
}

}  // namespace

Game::Game(Rules rules) : rules_(rules) {
  build_level(world_);
  for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext())
    bodies_[body->GetUserData().pointer] = body;
  rope_ = world_.GetJointList();
  world_.SetContactListener(this);
  world_.SetContactFilter(this);
}

void Game::update(rwd::Tick tick) {
  const float time_step = 1 / (rules_.uneven ? random_between(45, 75) : 60);
  run(tick);
  if ((tick + 1) % ticks_between_shots == 0) shoot();
  step(time_step);
  remove_spent_bullets();
  break_strained_rope(time_step);
}

void Game::save(std::vector<std::byte>& blob) {
  const std::size_t size = rules_.desync ? offsetof(Memory, heat) : sizeof(Memory);
  const auto bytes = std::as_bytes(std::span(&memory_, 1)).first(size);
  blob.assign(bytes.begin(), bytes.end());
}

void Game::load(std::span<const std::byte> blob, const rwd::Changes& changes) {
  std::memcpy(&memory_, blob.data(), std::min(blob.size(), sizeof(Memory)));
  for (const auto& body : changes.bodies.destroyed) bodies_.erase(body.user_data);
  for (const auto& body : changes.bodies.revived) bodies_[body.user_data] = body.object;
  if (!changes.joints.destroyed.empty()) rope_ = nullptr;
  for (const auto& joint : changes.joints.revived) rope_ = joint.object;
}

std::string Game::summary() const {
  std::uint64_t checksum = 0;
  for (const auto& [entity, body] : bodies_) {
    const b2Vec2 position = body->GetPosition();
    const b2Vec2 velocity = body->GetLinearVelocity();
    for (const float value : {position.x, position.y, body->GetAngle(), velocity.x, velocity.y})
      checksum = (checksum ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
  }
  std::ostringstream text;
  text << "shots=" << memory_.shots << " hits=" << memory_.hits
       << " refused_pairs=" << memory_.refused_pairs << " bounces=" << memory_.bounces
       << " steps_through_ledge=" << memory_.steps_through_ledge
       << " steps_on_ledge=" << memory_.steps_on_ledge << " broken_ropes=" << memory_.broken_ropes
       << " checksum=" << std::hex << checksum;
  return text.str();
}

// Bullets start inside the player, and fly through the ledge.
bool Game::ShouldCollide(b2Fixture* a, b2Fixture* b) {
  const auto [first, second] = pair_of(a, b);
  const bool refused = (first == Player || first == Ledge) && second >= FirstBullet;
  if (refused) ++memory_.refused_pairs;
  return !refused;
}

void Game::BeginContact(b2Contact* contact) {
  const auto [first, second] = pair_of(contact);
  if (second >= FirstBullet) spent_.insert(second);
  if (first == Spring && second == Player) {
    b2Body* player = bodies_.at(Player);
    player->SetLinearVelocity({player->GetLinearVelocity().x, spring_speed});
    ++memory_.bounces;
  }
}

// The ledge holds the player only from above.
void Game::PreSolve(b2Contact* contact, const b2Manifold* /*old_manifold*/) {
  if (pair_of(contact) != std::pair(Ledge, Player)) return;
  const float feet = bodies_.at(Player)->GetPosition().y - player_half_height;
  const bool above = feet > ledge_top - 0.05F;
  contact->SetEnabled(above);
  ++(above ? memory_.steps_on_ledge : memory_.steps_through_ledge);
}

float Game::random_between(float low, float high) {
  memory_.random = memory_.random * 1664525 + 1013904223;
  return low + (high - low) * static_cast<float>(memory_.random >> 8) / 0x1p24F;
}

void Game::run(rwd::Tick tick) {
  b2Body* player = bodies_.at(Player);
  const float wanted = tick / ticks_between_turns % 2 == 0 ? run_speed : -run_speed;
  player->ApplyForceToCenter({5 * (wanted - player->GetLinearVelocity().x), 0}, true);
}

// The hotter the gun, the harder it kicks.
void Game::shoot() {
  b2Body* player = bodies_.at(Player);
  b2Vec2 aim = bodies_.at(Lamp)->GetPosition() - player->GetPosition();
  aim.y += random_between(-1, 2);
  aim.Normalize();
  const auto bullet = static_cast<Entity>(FirstBullet + memory_.shots++);
  bodies_[bullet] = add_bullet(world_, bullet, player->GetPosition(), bullet_speed * aim);
  on_sound(bullet);
  memory_.heat += 0.01F;
  player->ApplyLinearImpulseToCenter(-memory_.heat * aim, true);
}

void Game::step(float time_step) {
  if (recorder_ != nullptr) {
    recorder_->step(time_step, 8, 3);
  } else {
    world_.Step(time_step, 8, 3);
  }
}

void Game::remove_spent_bullets() {
  for (const Entity bullet : std::exchange(spent_, {})) {
    world_.DestroyBody(bodies_.extract(bullet).mapped());
    ++memory_.hits;
  }
}

void Game::break_strained_rope(float time_step) {
  if (rope_ == nullptr || rope_->GetReactionForce(1 / time_step).Length() < rope_strength) return;
  world_.DestroyJoint(std::exchange(rope_, nullptr));
  ++memory_.broken_ropes;
}

}  // namespace platformer
