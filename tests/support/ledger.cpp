#include "support/ledger.h"

#include "box2d2/identity/serial.h"

#include "support/support.h"
#include "support/user_data.h"

namespace rwd::test {
namespace {

template <class T>
using DataOf = std::remove_cvref_t<decltype(std::declval<T&>().GetUserData())>;

template <class T>
void append_oldest_first(T* newest, std::vector<T*>& all) {
  if (newest == nullptr) return;
  append_oldest_first(newest->GetNext(), all);
  all.push_back(newest);
}

bool is_on(b2Joint& joint, const b2Body* body) {
  return joint.GetBodyA() == body || joint.GetBodyB() == body;
}

template <class T>
void expect_kind(const std::vector<Ledger::Entry<T>>& saved, const std::vector<T*>& live,
                 const ObjectChanges<T>& changes, std::vector<Ledger::Entry<T>>& entries) {
  using Entry = Ledger::Entry<T>;
  std::vector<const T*> destroyed;
  for (const Entry& entry : entries)
    if (std::ranges::count(saved, entry.entity, &Entry::entity) == 0)
      destroyed.push_back(entry.object);
  std::vector<const T*> listed;
  listed.reserve(changes.destroyed.size());
  for (const auto& gone : changes.destroyed) listed.push_back(gone.was);
  EXPECT_EQ(listed, destroyed);

  ASSERT_EQ(live.size(), saved.size());
  std::vector<Entry> restored = saved;
  std::vector<const T*> revived;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    const auto survivor = std::ranges::find(entries, saved[i].entity, &Entry::entity);
    if (survivor != entries.end()) {
      restored[i] = *survivor;
    } else {
      revived.push_back(restored[i].object = live[i]);
    }
    EXPECT_EQ(live[i], restored[i].object);
    EXPECT_EQ(text_of(live[i]->GetUserData()), text_of(numbered<DataOf<T>>(restored[i].tag)));
  }
  listed.clear();
  for (const auto& back : changes.revived) listed.push_back(back.object);
  // A ring lists fixtures in the order of their creation.
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(revived));
  entries = std::move(restored);
}

}  // namespace

Ledger::Ledger(std::uint64_t seed) : random(seed) {
  world.SetContactListener(this);
  world.SetContactFilter(this);
  add_body(b2_staticBody);
  for (int i = 0; i < 6; ++i) add_body(b2_dynamicBody);
  add_joint();
}

template <class T>
void Ledger::retag(Entry<T>& entry) {
  entry.tag = static_cast<int>(random.below(3));
  entry.object->GetUserData() = numbered<DataOf<T>>(entry.tag);
}

void Ledger::add_body(b2BodyType type) {
  b2BodyDef def;
  def.type = type;
  def.position = b2_lengthUnitsPerMeter * b2Vec2(random.between(-1, 1), random.between(0, 2));
  retag(record.bodies.emplace_back(Entry<b2Body>{++entities_, world.CreateBody(&def)}));
  add_fixture(*record.bodies.back().object);
}

void Ledger::add_fixture(b2Body& body) {
  b2CircleShape circle;
  circle.m_radius = random.between(0.5F, 1) * b2_lengthUnitsPerMeter;
  const auto age_of = [&](const b2Body* owner) {
    return std::ranges::find(record.bodies, owner, &Entry<b2Body>::object);
  };
  const auto next = std::ranges::find_if(record.fixtures, [&](const Entry<b2Fixture>& entry) {
    return age_of(entry.object->GetBody()) > age_of(&body);
  });
  retag(*record.fixtures.insert(next, {++entities_, body.CreateFixture(&circle, 1)}));
}

/// All have the same anchors, so that one is often the very image of another that is gone.
void Ledger::add_joint() {
  b2FrictionJointDef def;
  def.bodyA = record.bodies[0].object;
  def.bodyB = any(record.bodies).object;
  def.collideConnected = true;
  if (def.bodyA != def.bodyB)
    retag(record.joints.emplace_back(Entry<b2Joint>{++entities_, world.CreateJoint(&def)}));
}

void Ledger::destroy_body() {
  b2Body* const body = any(record.bodies).object;
  if (record.bodies.size() < 4 || body == record.bodies[0].object) return;
  std::erase_if(record.joints, [&](const auto& entry) { return is_on(*entry.object, body); });
  std::erase_if(record.fixtures,
                [&](const auto& entry) { return entry.object->GetBody() == body; });
  std::erase_if(record.bodies, [&](const auto& entry) { return entry.object == body; });
  world.DestroyBody(body);
}

void Ledger::destroy_fixture() {
  b2Fixture* const fixture = any(record.fixtures).object;
  b2Body& body = *fixture->GetBody();
  std::erase_if(record.fixtures, [&](const auto& entry) { return entry.object == fixture; });
  if (!fixtures_carry_serials) Snapshot().forget(fixture);
  body.DestroyFixture(fixture);
  if (body.GetFixtureList() == nullptr || random.below(2) == 0) add_fixture(body);
}

void Ledger::destroy_joint() {
  if (record.joints.empty()) return;
  b2Joint* const joint = any(record.joints).object;
  std::erase_if(record.joints, [&](const auto& entry) { return entry.object == joint; });
  world.DestroyJoint(joint);
}

void Ledger::forget_body() {
  Entry<b2Body>& body = any(record.bodies);
  Snapshot().forget(body.object);
  body.entity = ++entities_;
  for (Entry<b2Fixture>& fixture : record.fixtures)
    if (fixture.object->GetBody() == body.object) fixture.entity = ++entities_;
  for (Entry<b2Joint>& joint : record.joints)
    if (is_on(*joint.object, body.object)) joint.entity = ++entities_;
}

void Ledger::churn() {
  const std::vector<std::function<void()>> deeds{
      [&] { add_body(b2_dynamicBody); },
      [&] { add_fixture(*any(record.bodies).object); },
      [&] { add_joint(); },
      [&] { add_joint(); },
      [&] { destroy_body(); },
      [&] { destroy_fixture(); },
      [&] { destroy_joint(); },
      [&] { retag(any(record.bodies)); },
      [&] { retag(any(record.fixtures)); },
      [&] { record.joints.empty() ? void() : retag(any(record.joints)); },
      [&] { random.below(3) == 0 ? forget_body() : void(); }};
  for (auto left = random.below(5); left > 0; --left) deeds[random.below(deeds.size())]();
}

void Ledger::meddle() {
  if (random.below(12) != 0) return;
  b2Body& body = *any(record.bodies).object;
  b2Fixture& fixture = *any(record.fixtures).object;
  const float value = random.between(0.5F, 1);
  const std::vector<std::function<void()>> edits{
      [&] { body.SetLinearVelocity(b2_lengthUnitsPerMeter * b2Vec2(value, 2)); },
      [&] { body.SetAngularDamping(value); },
      [&] { body.SetAwake(value > 0.7F); },
      [&] { fixture.SetFriction(value); },
      [&] { fixture.GetShape()->m_radius = value * b2_lengthUnitsPerMeter; },
      [&] { world.SetGravity(b2_lengthUnitsPerMeter * b2Vec2(0, -value)); },
      [&] {
        if (b2Contact* contact = world.GetContactList()) contact->SetRestitution(value);
      },
      [&] {
        if (!record.joints.empty())
          static_cast<b2FrictionJoint*>(any(record.joints).object)->SetMaxForce(value);
      }};
  edits[random.below(edits.size())]();
}

bool Ledger::ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) {
  meddle();
  return random.below(10) != 0;
}

void Ledger::expect_restored(const Record& saved, const Changes& changes) {
  std::vector<b2Body*> bodies;
  std::vector<b2Fixture*> fixtures;
  std::vector<b2Joint*> joints;
  append_oldest_first(world.GetBodyList(), bodies);
  for (b2Body* body : bodies) append_oldest_first(body->GetFixtureList(), fixtures);
  append_oldest_first(world.GetJointList(), joints);
  expect_kind(saved.bodies, bodies, changes.bodies, record.bodies);
  expect_kind(saved.fixtures, fixtures, changes.fixtures, record.fixtures);
  expect_kind(saved.joints, joints, changes.joints, record.joints);
}

}  // namespace rwd::test
