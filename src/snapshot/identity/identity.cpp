#include "snapshot/identity/identity.h"

namespace rwd {
namespace {

/// If two signatures collide, an object is at worst taken for another. The restore is still exact,
/// because it checks kinds and bodies itself.
std::uint64_t pack_signature(auto kind, std::uint64_t first, std::uint64_t second) {
  return static_cast<std::uint64_t>(kind) ^ first << 4U ^ second << 34U;
}

}  // namespace

std::uint64_t fixture_signature(ShapeKind shape, Id body, std::uint32_t vertices) {
  // A polygon can be given another number of vertices in place. A chain cannot.
  return pack_signature(shape, body, shape == ShapeKind::Chain ? vertices : 0);
}

std::uint64_t joint_signature(JointKind kind, Id body_a, Id body_b) {
  return pack_signature(kind, body_a, body_b);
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
