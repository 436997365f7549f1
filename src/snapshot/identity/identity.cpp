#include "snapshot/identity/identity.h"

namespace rwd {
namespace {

/// If two signatures collide, an object is at worst taken for another. The restore is still exact,
/// because it checks kinds and bodies itself.
std::uint64_t pack_signature(auto kind, std::uint64_t first, std::uint64_t second) {
  return static_cast<std::uint64_t>(kind) ^ first << 4U ^ second << 36U;
}

}  // namespace

std::uint64_t fixture_signature(ShapeKind shape, Id body, std::uint32_t vertices) {
  // A polygon can be given another number of vertices in place. A chain cannot.
  return pack_signature(shape, body, shape == ShapeKind::Chain ? vertices : 0);
}

Id body_in_signature(std::uint64_t of_fixture) { return static_cast<Id>(of_fixture >> 4U); }

std::uint64_t joint_signature(JointKind kind, Id body_a, Id body_b) {
  return pack_signature(kind, body_a, body_b);
}

void diff_identities(const Identities& from, const Identities& to, IdentitiesDelta& delta) {
  const auto order = [](const auto& a, const auto& b) { return a.id <=> b.id; };
  const auto are_equal = [](const auto& a, const auto& b) {
    return a.object == b.object && a.signature == b.signature &&
           user_data::are_equal(a.data, b.data);
  };
  delta.clear();
  diff_rows(from.bodies, to.bodies, order, are_equal, delta.of<Identity<b2Body>>());
  diff_rows(from.fixtures, to.fixtures, order, are_equal, delta.of<Identity<b2Fixture>>());
  diff_rows(from.joints, to.joints, order, are_equal, delta.of<Identity<b2Joint>>());
}

Identities identities_in(const State& state) {
  Identities all;
  for (const BodyRow& row : state.bodies) all.bodies.push_back({row.id});
  for (const FixtureRow& row : state.fixtures)
    all.fixtures.push_back(
        {.id = row.id, .signature = fixture_signature(row.shape, row.body, row.vertex_count)});
  for (const JointRow& row : state.joints)
    all.joints.push_back(
        {.id = row.id, .signature = joint_signature(row.type, row.body_a, row.body_b)});
  return all;
}

}  // namespace rwd
