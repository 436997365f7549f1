#include "box2d3/run/comparison.h"

#include "box2d3/state/differences.h"

namespace rwd::box2d3 {
namespace {

/// A shape or a joint. Where one side has bodies that are left out, its slots are not the other's.
struct Part {
  Id id;
  std::array<Id, 2> bodies;  ///< Common ids.
  std::uint64_t content;
};

std::array<int*, 2> body_slots_in(SeenShape& row) {
  return {&row.shape.body_slot, &row.shape.body_slot};
}
std::array<int*, 2> body_slots_in(SeenJoint& row) {
  return {&row.sim.body_slot_a, &row.sim.body_slot_b};
}

std::uint16_t& generation_in(SeenBody& row) { return row.body.generation; }
std::uint16_t& generation_in(SeenShape& row) { return row.shape.generation; }
std::uint16_t& generation_in(SeenJoint& row) { return row.joint.generation; }

Seen without_generations(Seen seen) {
  const auto clear = [](auto& rows) {
    for (auto& row : rows) generation_in(row) = 0;
  };
  clear(seen.bodies);
  clear(seen.shapes);
  clear(seen.joints);
  return seen;
}

template <class T>
std::vector<Part> parts_of(const std::vector<T>& rows, auto common_id) {
  std::vector<Part> parts;
  for (std::size_t slot = 0; slot < rows.size(); ++slot) {
    T row = rows[slot];
    if (!row.exists) continue;
    const auto [a, b] = body_slots_in(row);
    const std::array bodies{common_id(id_of(*a)), common_id(id_of(*b))};
    *a = *b = 0;
    clear_fields<&Roles::is_label>(row);
    parts.push_back({id_of(slot), bodies, hash(bytes_of(row))});
  }
  return parts;
}

/// Moves each of b's rows that has a partner to that one's slot in `partners`.
template <class T>
void move_to_partners(const std::vector<T>& a, std::vector<T>& b, const BodyPairing& pairing,
                      std::vector<T>& partners) {
  const std::vector of_a = parts_of(a, std::identity());
  const std::vector of_b = parts_of(b, [&](Id id) { return pairing.body(id); });
  Partners found;
  found.pair(of_a, of_b,
             [](std::size_t, const Part& part) { return std::pair(part.bodies, part.content); });
  found.pair(of_a, of_b, [](std::size_t, const Part& part) { return part.bodies; });
  partners.resize(a.size());
  for (const auto& [in_b, in_a] : found.in_a) {
    T own = a[in_a - 1];
    T& moved = partners[in_a - 1] = std::exchange(b[in_b - 1], {});
    for (const std::size_t end : {0, 1}) *body_slots_in(moved)[end] = *body_slots_in(own)[end];
  }
}

}  // namespace

Comparison::Comparison(const Moment& a, const Moment& b, BodyPairing pairing)
    : a_(a), b_(b), pairing_(std::move(pairing)) {
  pairing_.pair({poses_[0], poses_[1]}, names_);
  pairing_.keep_compared_under_common_ids(poses_);
}

std::vector<Edit> Comparison::edits() const {
  std::vector<Edit> edits =
      pairing_.keeps_ids() ? edits_between(a_.seen, b_.seen) : edits_between_partners();
  pairing_.keep_compared(edits);
  pairing_.label(edits, names_);
  return edits;
}

std::vector<Edit> Comparison::edits_between_partners() const {
  const Seen a = without_generations(a_.seen);
  Seen singles = without_generations(b_.seen);
  Seen partners{.world = singles.world, .bodies = std::vector<SeenBody>(a.bodies.size())};
  move_to_partners(a.shapes, singles.shapes, pairing_, partners.shapes);
  move_to_partners(a.joints, singles.joints, pairing_, partners.joints);
  Seen without_singles{.world = singles.world, .bodies = singles.bodies};
  for (std::size_t slot = 0; slot < singles.bodies.size(); ++slot) {
    if (const Id common = pairing_.body(id_of(slot)); common == BodyPairing::shown_id(common)) {
      partners.bodies[common - 1] = singles.bodies[slot];
    } else {
      without_singles.bodies[slot] = {};
    }
  }
  std::vector<Edit> edits = edits_between(a, partners);
  for (Edit& edit : edits_between(without_singles, singles)) {
    if (edit.difference.body) edit.difference.body = pairing_.body(*edit.difference.body);
    for (Id& body : edit.moving_bodies) body = pairing_.body(body);
    edits.push_back(std::move(edit));
  }
  std::ranges::stable_sort(edits, {}, &Edit::rank);
  return edits;
}

std::vector<Difference> Comparison::pose_differences() const {
  std::vector<Difference> differences = rwd::pose_differences(poses_[0], poses_[1]);
  for (Difference& difference : differences) pairing_.label(difference, names_);
  return differences;
}

}  // namespace rwd::box2d3
