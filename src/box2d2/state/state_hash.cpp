#include "box2d2/state/state_hash.h"

#include <bit>

#include "base/hash.h"
#include "base/id.h"
#include "base/inline_xxhash.h"
#include "box2d2/state/tables.h"

namespace rwd {
namespace {

constexpr std::size_t bits_in_word = 64;

/// Leaves out the ids at the start of the row. At a known length, this is a few multiplications.
template <std::size_t ids, class T>
std::uint64_t hash_row(const T& row, std::uint64_t seed) {
  const Bytes bytes = bytes_of(row).subspan(ids * sizeof(Id));
  return XXH3_64bits_withSeed(bytes.data(), sizeof row - ids * sizeof(Id), seed);
}

/// The seed of the `index`th part of whatever has the seed `whole`.
std::uint64_t seed_of_part(std::uint64_t whole, std::uint64_t index) {
  return (whole + 1) * 0x9e3779b97f4a7c15U + index;
}

template <class T>
Id position_of(const std::vector<T>& rows, Id id) {
  return static_cast<Id>(find_id(rows, id) - rows.data());
}

JointRow with_positions_for_ids(JointRow joint, const State& state) {
  joint.body_a = position_of(state.bodies, joint.body_a);
  joint.body_b = position_of(state.bodies, joint.body_b);
  if (GearRow& gear = joint.gear; joint.type == JointKind::Gear) {
    gear.joint1 = position_of(state.joints, gear.joint1);
    gear.joint2 = position_of(state.joints, gear.joint2);
    gear.body_c = position_of(state.bodies, gear.body_c);
    gear.body_d = position_of(state.bodies, gear.body_d);
  }
  return joint;
}

}  // namespace

void StateHash::RowSum::note(const std::vector<RowRun>& runs) {
  for (const RowRun& run : runs) {
    if (!run.in_place) return forget_from(run.row);
    const std::size_t end = std::min<std::size_t>(run.row + run.removed, stale_from_);
    for (std::size_t row = run.row; row < end; ++row)
      stale_[row / bits_in_word] |= std::uint64_t{1} << (row % bits_in_word);
  }
}

void StateHash::RowSum::set_seed(std::size_t row, std::uint64_t seed) {
  if (row == seeds_.size()) seeds_.emplace_back();
  if (std::exchange(seeds_[row], seed) != seed) forget_from(row);
}

template <class HashAt>
std::uint64_t StateHash::RowSum::sum(std::size_t row_count, HashAt hash_at) {
  forget_from(row_count);
  for (std::size_t word = 0; word < stale_.size(); ++word) {
    for (std::uint64_t bits = std::exchange(stale_[word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t row = word * bits_in_word + std::countr_zero(bits);
      if (row >= stale_from_) break;
      sum_ -= hashes_[row];
      sum_ += hashes_[row] = hash_at(row);
    }
  }
  for (; hashes_.size() > stale_from_; hashes_.pop_back()) sum_ -= hashes_.back();
  make_room(hashes_, row_count);
  while (hashes_.size() < row_count) sum_ += hashes_.emplace_back(hash_at(hashes_.size()));
  make_room(stale_, row_count / bits_in_word + 1);
  stale_.resize(row_count / bits_in_word + 1);
  stale_from_ = row_count;
  return sum_;
}

void StateHash::note(const StateDelta& undo, Unmoved unmoved) {
  bodies_.note(undo.of<BodyRow>().runs);
  fixtures_.note(undo.of<FixtureRow>().runs);
  vertices_.note(undo.of<VertexRow>().runs);
  joints_.note(undo.of<JointRow>().runs);
  contacts_.note(undo.of<ContactRow>().runs);
  proxies_.note(undo.of<ProxyRow>().runs);
  nodes_.note(undo.of<NodeRow>().runs);
  if (undo.of<BodyRow>().has_splices()) joints_.forget_from(0);
  seeded_fixtures_ = std::min(seeded_fixtures_, unmoved.fixtures);
}

/// The order of the fixtures' ids is history, so each is known by its place in its body.
void StateHash::seed_fixture(const FixturePlace& place, std::size_t vertex_count) {
  const std::uint64_t seed = seed_of_part(place.body, place.index_in_body);
  fixtures_.set_seed(place.row, seed);
  for (std::size_t i = 0; i < vertex_count; ++i)
    vertices_.set_seed(place.first_vertex + i, seed_of_part(seed, i));
  for (std::size_t i = 0; i < place.proxy_count; ++i)
    proxies_.set_seed(place.first_proxy + i, seed_of_part(seed, i));
}

std::uint64_t StateHash::of(const State& state, std::span<const FixturePlace> places) {
  for (const FixturePlace& place : places.subspan(std::exchange(seeded_fixtures_, places.size())))
    seed_fixture(place, state.fixtures[place.row].vertex_count);
  WorldRow world = state.world;
  world.next_ids = {};
  const std::array parts{
      hash(bytes_of(state.settings)),
      hash(bytes_of(world)),
      bodies_.sum(state.bodies.size(),
                  [&](std::size_t i) { return hash_row<1>(state.bodies[i], i); }),
      hash(std::as_bytes(std::span(state.parked))),
      fixtures_.sum(
          state.fixtures.size(),
          [&](std::size_t i) { return hash_row<2>(state.fixtures[i], fixtures_.seed(i)); }),
      vertices_.sum(
          state.vertices.size(),
          [&](std::size_t i) { return hash_row<1>(state.vertices[i], vertices_.seed(i)); }),
      joints_.sum(state.joints.size(),
                  [&](std::size_t i) {
                    return hash_row<1>(with_positions_for_ids(state.joints[i], state), i);
                  }),
      contacts_.sum(state.contacts.size(),
                    [&](std::size_t i) { return hash_row<0>(state.contacts[i], i); }),
      proxies_.sum(state.proxies.size(),
                   [&](std::size_t i) { return hash_row<0>(state.proxies[i], proxies_.seed(i)); }),
      nodes_.sum(state.nodes.size(), [&](std::size_t i) { return hash_row<0>(state.nodes[i], i); }),
      hash(std::as_bytes(std::span(state.moves)))};
  return hash(bytes_of(parts));
}

}  // namespace rwd
