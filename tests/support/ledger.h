#pragma once

#include <functional>
#include <vector>

#include <box2d/box2d.h>

#include "rwd/record.h"
#include "scenario/random.h"

namespace rwd::test {

/// A game that keeps its own record of which object is which, and so knows what a restore must do.
/// It creates and destroys at random, and gives its objects user data that proves nothing. Its
/// callbacks edit anything. It works with any settings of Box2D.
class Ledger final : b2ContactListener, b2ContactFilter {
 public:
  template <class T>
  struct Entry {
    int entity = 0;  ///< No two objects ever have the same.
    T* object = nullptr;
    int tag = 0;  ///< Its user data, `numbered`.
  };

  /// Each is oldest first, and the fixtures go body by body.
  struct Record {
    std::vector<Entry<b2Body>> bodies;
    std::vector<Entry<b2Fixture>> fixtures;
    std::vector<Entry<b2Joint>> joints;
  };

  explicit Ledger(std::uint64_t seed);

  /// Creates, destroys, retags or forgets a few objects.
  void churn();

  /// Checks a restore of the moment at which the record was `saved`, and takes that record over.
  void expect_restored(const Record& saved, const Changes& changes);

  b2World world{{0, -10 * b2_lengthUnitsPerMeter}};
  Record record;
  Random random;

 private:
  void add_body(b2BodyType type);
  void add_fixture(b2Body& body);
  void add_joint();
  void destroy_body();
  void destroy_fixture();
  void destroy_joint();
  void forget_body();
  template <class T>
  void retag(Entry<T>& entry);
  template <class T>
  Entry<T>& any(std::vector<Entry<T>>& entries) {
    return entries[random.below(entries.size())];
  }

  void meddle();
  void BeginContact(b2Contact* /*contact*/) override { meddle(); }
  void EndContact(b2Contact* /*contact*/) override { meddle(); }
  void PreSolve(b2Contact* /*contact*/, const b2Manifold* /*old*/) override { meddle(); }
  void PostSolve(b2Contact* /*contact*/, const b2ContactImpulse* /*impulse*/) override { meddle(); }
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

  int entities_ = 0;
};

}  // namespace rwd::test
