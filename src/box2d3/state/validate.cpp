#include "box2d3/state/validate.h"

#include <cmath>

#include "box2d3/state/arrays.h"
#include "box2d3/state/seen.h"

namespace rwd::box2d3 {
namespace {

/// A game may give the world, a body or a joint an infinite limit.
Result<> check_numbers(const Image& image) {
  Result<> result;
  image.for_each_place([&](Place place) {
    const RowType& type = type_of(place.kind);
    const bool allows_infinity = place.kind == RWD3_WORLD || place.kind == RWD3_BODIES ||
                                 place.kind == RWD3_JOINT_SIMS ||
                                 place.kind == RWD3_COLOR_JOINT_SIMS;
    const Bytes rows = image.bytes(place);
    for (const Leaf& leaf : type.leaves) {
      for (std::size_t at = 0; leaf.field.type == FieldType::Float && at < rows.size();
           at += type.size) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(leaf.bits(&rows[at])));
        if (result && (allows_infinity ? std::isnan(value) : !std::isfinite(value)))
          result = with_facts(
              fail(Reason::Damaged, "a row of {} has {} = {}", type.name, leaf.path, value),
              {{"field", leaf.path}});
      }
    }
  });
  return result;
}

/// Its free list must have each free slot once, and no other.
bool fits_pool(const Arrays& arrays, Kind kind, const auto& rows, auto own_slot) {
  const auto pool = static_cast<std::uint32_t>(std::ranges::find(rwd3_pooled, kind) - rwd3_pooled);
  std::vector<bool> is_free(rows.size());
  for (const auto [slot] : arrays.image.rows<Slot>({RWD3_FREE_SLOTS, pool})) {
    if (slot < 0 || slot >= std::ssize(rows) || is_free[slot]) return false;
    is_free[slot] = true;
  }
  for (int slot = 0; slot < std::ssize(rows); ++slot)
    if (rows[slot].*own_slot != (is_free[slot] ? no_slot : slot)) return false;
  return true;
}

/// A free chain or solver set owns nothing.
bool may_own(const Arrays& arrays, Place place) {
  const auto owner = static_cast<int>(place.owner);
  if (owners_of(place.kind) == RWD3_CHAINS) return Arrays::find(arrays.chains, owner) != nullptr;
  return owners_of(place.kind) != RWD3_SETS || arrays.is_set(owner);
}

/// A game gives these handles back to Box2D, which trusts their index.
Result<> check_events(const Arrays& arrays) {
  const Image& image = arrays.image;
  const auto is_in = [](int index1, const auto& rows) {
    return index1 >= 1 && index1 <= std::ssize(rows);
  };
  const auto are_shapes = [&](const PairEvent& pair) {
    return is_in(pair.a.index1, arrays.shapes) && is_in(pair.b.index1, arrays.shapes);
  };
  bool fit = true;
  const auto check = [&]<class T>(Kind kind, std::type_identity<T>, auto holds) {
    for (std::uint32_t owner = 0; owner < image.owner_count(kind); ++owner)
      fit = fit && std::ranges::all_of(image.rows<T>({kind, owner}), holds);
  };
  for (const Kind kind :
       {RWD3_SENSOR_BEGIN_EVENTS, RWD3_SENSOR_END_EVENTS, RWD3_CONTACT_END_EVENTS})
    check(kind, std::type_identity<PairEvent>(), are_shapes);
  check(RWD3_MOVE_EVENTS, std::type_identity<MoveEvent>(),
        [&](const MoveEvent& event) { return is_in(event.body.index1, arrays.bodies); });
  check(RWD3_HIT_EVENTS, std::type_identity<HitEvent>(),
        [&](const HitEvent& event) { return are_shapes(event.shapes); });
  check(RWD3_CONTACT_BEGIN_EVENTS, std::type_identity<BeginEvent>(), [&](const BeginEvent& event) {
    return are_shapes(event.shapes) && event.manifold.point_count >= 0 &&
           event.manifold.point_count <= 2;
  });
  check(RWD3_OVERLAPS, std::type_identity<Overlap>(), [&](const Overlap& overlap) {
    return overlap.shape >= 0 && overlap.shape < std::ssize(arrays.shapes);
  });
  return require(fit, "an event names no object");
}

}  // namespace

Result<> check_sizes_and_pools(const Arrays& arrays) {
  const Image& image = arrays.image;
  RWD_TRY(check_counts(arrays.bodies.size(), arrays.shapes.size(), arrays.joints.size()));
  RWD_TRY(require(image.count({RWD3_WORLD}) == 1 && image.count({RWD3_TREES}) == tree_count &&
                      arrays.is_set(static_set) && arrays.is_set(disabled_set) &&
                      arrays.is_set(awake_set),
                  "the state lacks a part that every world has"));
  bool are_owned = true;
  image.for_each_place([&](Place place) {
    are_owned = are_owned && (image.bytes(place).empty() || may_own(arrays, place));
  });
  RWD_TRY(require(are_owned, "an array has no owner"));
  return require(fits_pool(arrays, RWD3_BODIES, arrays.bodies, &Body::slot) &&
                     fits_pool(arrays, RWD3_SHAPES, arrays.shapes, &Shape::slot) &&
                     fits_pool(arrays, RWD3_JOINTS, arrays.joints, &Joint::slot) &&
                     fits_pool(arrays, RWD3_CONTACTS, arrays.contacts, &Contact::slot) &&
                     fits_pool(arrays, RWD3_ISLANDS, arrays.islands, &Island::slot) &&
                     fits_pool(arrays, RWD3_CHAINS, arrays.chains, &Chain::slot) &&
                     fits_pool(arrays, RWD3_SETS, arrays.sets, &Slot::index),
                 "a list of free slots is wrong");
}

Result<Image> validated(const State& state) {
  RWD_LET(image, Image::of(state));
  const Arrays arrays(image);
  for (const auto check : {check_sizes_and_pools, check_bodies_and_shapes, check_constraints,
                           check_islands, check_trees, check_events})
    RWD_TRY(check(arrays));
  RWD_TRY(check_numbers(image));
  return std::move(image);
}

}  // namespace rwd::box2d3
