#include "box2d2/identity/identity.h"

#include "box2d2/identity/serial.h"

namespace rwd {

void diff_identities(const Identities& from, const Identities& to, Unmoved equal,
                     IdentitiesDelta& delta) {
  const auto order = [](const auto& a, const auto& b) { return a.id <=> b.id; };
  const auto are_equal = [](const auto& a, const auto& b) {
    return a.serial == b.serial && a.object == b.object && user_data::are_equal(a.data, b.data);
  };
  delta.clear();
  diff_rows(from.bodies, to.bodies, order, are_equal, delta.of<Identity<b2Body>>(), equal.bodies);
  diff_rows(from.fixtures, to.fixtures, order, are_equal, delta.of<Identity<b2Fixture>>(),
            equal.fixtures);
  diff_rows(from.joints, to.joints, order, are_equal, delta.of<Identity<b2Joint>>());
}

Identities new_identities(const State& state) {
  Serial next = new_serials(state.bodies.size() + state.fixtures.size() + state.joints.size());
  Identities all;
  for (const BodyRow& row : state.bodies) all.bodies.push_back({.id = row.id, .serial = next++});
  for (const FixtureRow& row : state.fixtures)
    all.fixtures.push_back({.id = row.id, .body = row.body, .serial = next++});
  for (const JointRow& row : state.joints) all.joints.push_back({.id = row.id, .serial = next++});
  return all;
}

}  // namespace rwd
