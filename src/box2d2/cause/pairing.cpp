#include "box2d2/cause/pairing.h"

#include <tuple>

#include "box2d2/state/digest.h"
#include "box2d2/state/renumber.h"
#include "box2d2/state/tables.h"

namespace rwd {

void Pairing::start_anew() {
  forget_bodies();
  fixtures_ = joints_ = {};
}

State Pairing::align(const State& a, const State& b, const SideNames& names) {
  if (keeps_ids()) return b;
  const std::array poses{poses_of(a), poses_of(b)};
  pair({poses[0], poses[1]}, names);
  const auto common = [&](std::size_t side, Id id) { return side == 0 ? id : body(id); };
  fixtures_.pair(a.fixtures, b.fixtures,
                 [&](std::size_t side, const FixtureRow& row) { return common(side, row.body); });
  joints_.pair(a.joints, b.joints, [&](std::size_t side, const JointRow& row) {
    return std::tuple(common(side, row.body_a), common(side, row.body_b), row.type);
  });
  Renumbering ids;
  for (const BodyRow& row : b.bodies) ids.bodies.push_back(body(row.id));
  for (const FixtureRow& row : b.fixtures) ids.fixtures.push_back(fixture(row.id));
  for (const JointRow& row : b.joints) ids.joints.push_back(joint(row.id));
  ids.next_ids = a.world.next_ids;
  State aligned;
  ids.apply(b, aligned);
  return aligned;
}

std::vector<Edit> edits_between(const State& a, const State& b, const State& before,
                                const Pairing& pairing) {
  std::vector<Edit> edits = find_edits(a, b, before);
  pairing.keep_compared(edits);
  if (edits.empty() && !pairing.is_filtered() && is_whole(a)) {
    if (std::optional<Difference> row = first_differing_row(a, b))
      edits.push_back({*std::move(row)});
  }
  return edits;
}

}  // namespace rwd
