#pragma once

#include <cstdint>
#include <vector>

#include <box2d/box2d.h>

#include "box2d2/live/object_ids.h"
#include "scenario/random.h"

namespace rwd::test {

/// A Box2D world under seeded random creation, destruction and edits. What a tick does depends only
/// on the seed, the tick and the world, so equal worlds stay equal. It works with any settings of
/// Box2D.
class Chaos final : b2ContactListener, b2DestructionListener {
 public:
  explicit Chaos(std::uint64_t seed);

  void populate();

  /// Returns the bits of all that a game could see: contact events in order, poses, reactions.
  std::vector<std::uint32_t> step(int tick);
  void edit(int tick);

  [[nodiscard]] State capture() const;
  void restore(const State& state);

  /// How many callbacks there have been since the last step began.
  [[nodiscard]] std::size_t words_heard() const { return seen_.size(); }

  b2World world{{0, -10 * b2_lengthUnitsPerMeter}};
  ObjectIds ids;

 private:
  b2Body& add_body(const b2BodyDef& def);
  void add_fixture(b2Body& body, const b2FixtureDef& def);
  void destroy(b2Body& body);
  void add_random_body(Random& random);
  void add_random_fixture(b2Body& body, Random& random);
  void add_random_joint(Random& random);
  void add_gear_train(Random& random);
  void edit_body(b2Body& body, Random& random);
  void edit_world(Random& random);
  [[nodiscard]] static bool is_geared(const b2Body& body);

  void see(std::initializer_list<float> values);
  void hear(std::uint32_t event, b2Contact& contact);
  void BeginContact(b2Contact* contact) override { hear(1, *contact); }
  void EndContact(b2Contact* contact) override { hear(2, *contact); }
  void PreSolve(b2Contact* contact, const b2Manifold* old) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
  void SayGoodbye(b2Joint* /*joint*/) override { seen_.push_back(5); }
  void SayGoodbye(b2Fixture* /*fixture*/) override { seen_.push_back(6); }

  std::uint64_t seed_;
  std::vector<std::uint32_t> seen_;
};

}  // namespace rwd::test
