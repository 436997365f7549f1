#include "support/large_level.h"

namespace rwd::test {
namespace {

b2Vec2 in_metres(float x, float y) { return b2_lengthUnitsPerMeter * b2Vec2(x, y); }

b2Fixture* add_tile(b2Body& body, b2Vec2 at, float friction = 0.2F) {
  b2PolygonShape box;
  box.SetAsBox(in_metres(0.5F, 0).x, in_metres(0.5F, 0).x, at, 0);
  b2FixtureDef def;
  def.shape = &box;
  def.density = 1;
  def.friction = friction;
  return body.CreateFixture(&def);
}

b2Fixture* any_fixture(b2Body& body, Random& random) {
  b2Fixture* fixture = body.GetFixtureList();
  for (auto skip = random.below(3) * random.below(90); skip > 0 && fixture->GetNext() != nullptr;
       --skip)
    fixture = fixture->GetNext();
  return fixture;
}

}  // namespace

LargeLevel::LargeLevel(std::uint64_t seed)
    : keeps_promise(seed % 2 == 1), shoots(seed % 4 >= 2), seed_(seed) {
  b2Body* ground = add_box(b2_staticBody, {0, 0});
  for (int i = 0; i < 200; ++i) {
    const auto [row, column] = std::div(i, 40);
    const auto x = static_cast<float>(column);
    // A step turns the -0 of the first into 0.
    last_tile = add_box(b2_staticBody, in_metres(-x, -1.0F - static_cast<float>(row)));
    add_tile(*ground, in_metres(x + 1, -1.0F - static_cast<float>(row)));
  }
  for (int i = 0; i < 40; ++i) {
    b2Body* box = add_box(b2_dynamicBody, in_metres(1.9F * static_cast<float>(i) - 37, 0.02F));
    if (i == 19) box->SetTransform(in_metres(0.2F, 1.02F), 0);
  }
  for (int i = 0; i < 60; ++i) world.Step(1.0F / 60, 8, 3);
  add_box(b2_staticBody, {-0.0F, in_metres(0, 5).y});
  add_box(b2_dynamicBody, in_metres(0, 6.1F));
}

b2Body* LargeLevel::add_box(b2BodyType type, b2Vec2 at) {
  b2BodyDef def;
  def.type = type;
  def.position = at;
  b2Body* body = world.CreateBody(&def);
  add_tile(*body, {0, 0});
  return body;
}

b2Body& LargeLevel::any_body(Random& random, bool is_static) {
  std::vector<b2Body*> bodies;
  for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
    if ((body->GetType() == b2_staticBody) == is_static) bodies.push_back(body);
  // The oldest static body is the ground.
  return *(random.below(3) == 0 ? bodies.back() : bodies[random.below(bodies.size())]);
}

void LargeLevel::update(Tick tick) {
  Random random(seed_, mispredicts ? 1 : 0, tick);
  if (b2Body* newest = world.GetBodyList(); tick % 30 == 0)
    newest->SetLinearVelocity(in_metres(0, 2));
  if (edits_a_tick > 0) set_up_scenery(tick);
  if (shoots) shoot();
  for (auto left = random.below(edits_a_tick + 1); left > 0; --left) edit(random);
  for (int left = edits_a_tick > 0 && tick % 7 == 0 ? 3 : 1; left > 0; --left) step(1.0F / 60);
  if (edits_a_tick > 0 && random.below(8) == 0) edit(random);
  if (edits_a_tick > 0 && tick % 11 == 3) add_box(b2_staticBody, in_metres(50, 1));
}

/// The promise of fixed scenery allows all of this.
void LargeLevel::set_up_scenery(Tick tick) {
  b2Body& newest = *world.GetBodyList();
  if (tick % 11 == 4 && newest.GetType() == b2_staticBody &&
      newest.GetPosition() == in_metres(50, 1)) {
    newest.GetFixtureList()->SetFriction(0.5F);
    if (tick % 2 == 0) newest.SetTransform(in_metres(50, 3), 0);
  }
  if (tick % 23 != 5) return;
  b2Body* statue = &newest;
  while (statue->GetType() == b2_staticBody) statue = statue->GetNext();
  statue->GetFixtureList()->SetFriction(0.4F);
  statue->SetType(b2_staticBody);
}

void LargeLevel::shoot() {
  b2Body* oldest = world.GetBodyList();
  for (int i = 1; i < 6; ++i) oldest = oldest->GetNext();
  if (oldest->IsBullet() && oldest->GetType() == b2_dynamicBody) world.DestroyBody(oldest);
  b2Body* bullet = add_box(b2_dynamicBody, in_metres(5, 3));
  bullet->SetBullet(true);
  bullet->SetLinearVelocity(in_metres(70, -30));
}

void LargeLevel::edit(Random& random) {
  if (const std::uint64_t kind = random.below(40); kind < 8) {
    rebuild(random);
  } else if (kind == 8) {
    world.SetSubStepping(!world.GetSubStepping() && random.below(2) == 0);
  } else if (kind == 9 && !keeps_promise) {
    world.ShiftOrigin(in_metres(0.25F, 0));
  } else if (kind == 10) {
    // As a pool of bullets does.
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
      if (body->GetType() == b2_dynamicBody) body->SetEnabled(true);
    any_body(random, false).SetEnabled(false);
  } else if (kind < 14 && world.GetContactList() != nullptr) {
    b2Contact* contact = world.GetContactList();
    for (auto skip = random.below(world.GetContactCount()); skip > 0; --skip)
      contact = contact->GetNext();
    contact->SetTangentSpeed(random.between(0, 1));
  } else {
    edit_in_place(any_body(random, !keeps_promise && kind % 2 == 0), random);
  }
}

void LargeLevel::edit_a_value(Random& random) {
  edit_in_place(any_body(random, !keeps_promise && random.below(2) == 0), random, true);
}

/// What is destroyed and made again gets its old address.
void LargeLevel::rebuild(Random& random) {
  const bool is_static = random.below(3) != 0;
  b2Body& body = any_body(random, is_static);
  b2Fixture* fixture = any_fixture(body, random);
  const b2Vec2 center = static_cast<b2PolygonShape*>(fixture->GetShape())->m_centroid;
  const std::uint64_t kind = random.below(5);
  if (kind < 2 && (is_static || fixture->GetNext() != nullptr)) {
    const bool is_only = body.GetFixtureList()->GetNext() == nullptr;
    body.DestroyFixture(fixture);
    if (kind == 0 || is_only) add_tile(body, center, random.between(0, 1));
  } else if (kind == 2 && body.GetNext() != nullptr) {
    const b2Vec2 at = body.GetPosition();
    world.DestroyBody(&body);
    add_box(is_static ? b2_staticBody : b2_dynamicBody, at);
  } else if (kind == 3) {
    world.DestroyBody(add_box(b2_dynamicBody, in_metres(random.between(-30, 30), 0)));
  } else if (b2Body& other = any_body(random, false); &other != &body && kind == 4) {
    b2FrictionJointDef def;
    def.Initialize(&body, &other, other.GetPosition());
    world.CreateJoint(&def);
  } else {
    add_tile(body, center + in_metres(0.1F, 0));
  }
}

void LargeLevel::edit_in_place(b2Body& body, Random& random, bool is_locked) {
  b2Fixture& fixture = *any_fixture(body, random);
  auto& polygon = static_cast<b2PolygonShape&>(*fixture.GetShape());
  const float value = random.between(0.1F, 1);
  const std::vector<std::function<void()>> edits{
      [&] { fixture.SetFriction(value); },
      [&] { fixture.SetRestitution(value / 2); },
      [&] { fixture.SetDensity(value); },
      [&] { fixture.Refilter(); },
      [&] { polygon.m_vertices[0].x -= in_metres(value / 100, 0).x; },
      [&] {
        const std::array corners{polygon.m_centroid + in_metres(-0.5F, -0.5F),
                                 polygon.m_centroid + in_metres(0.5F, -0.5F),
                                 polygon.m_centroid + in_metres(0, 0.5F)};
        polygon.Set(corners.data(), corners.size());
      },
      [&] { body.SetLinearDamping(value); },
      [&] { body.SetGravityScale(value); },
      [&] { body.SetBullet(value > 0.5F); },
      [&] { body.SetAwake(value > 0.5F); },
      [&] { body.SetLinearVelocity(in_metres(value, 4)); },
      [&] {
        body.SetTransform(body.GetPosition() + in_metres(0, value * value / 4), body.GetAngle());
      },
      [&] { body.SetEnabled(!body.IsEnabled()); },
      [&] {
        body.SetEnabled(false);
        body.SetEnabled(true);
      }};
  edits[random.below(edits.size() - (is_locked ? 3 : 0))]();
}

}  // namespace rwd::test
