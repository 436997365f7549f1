#include "box2d3/state/arrays.h"

namespace rwd::box2d3 {
namespace {

bool is_at_home(const Arrays& arrays, const Body& body) {
  const BodyLinks& links = body.links;
  const auto* sim = arrays.find<BodySim>(RWD3_BODY_SIMS, links.set, links.index);
  const bool fits_set =
      links.set == disabled_set || (links.set == static_set) == (body.type == BodyType::Static);
  return sim != nullptr && sim->body == body.slot && fits_set && body.move_event >= no_slot &&
         body.move_event < std::ssize(arrays.bodies);
}

/// Each step checks the way back, so a list cannot run in a circle.
bool lists_its_shapes(const Arrays& arrays, const Body& body, std::size_t& listed) {
  int previous = no_slot;
  int count = 0;
  for (int slot = body.links.first_shape; slot != no_slot; ++count) {
    const Shape* shape = Arrays::find(arrays.shapes, slot);
    if (shape == nullptr || shape->body_slot != body.slot || shape->previous != previous)
      return false;
    previous = std::exchange(slot, shape->next);
  }
  listed += count;
  return count == body.links.shape_count;
}

bool lists_its_chains(const Arrays& arrays, const Body& body, std::size_t& listed) {
  for (int slot = body.links.first_chain; slot != no_slot;) {
    const Chain* chain = Arrays::find(arrays.chains, slot);
    if (chain == nullptr || chain->body != body.slot || ++listed > arrays.chains.size())
      return false;
    slot = chain->next;
  }
  return true;
}

bool is_sound(const Arrays& arrays, const Shape& shape) {
  if (shape.type == ShapeKind::Polygon && (shape.polygon.count < 1 || shape.polygon.count > 8))
    return false;
  if (const int chain = shape.chain_segment.chain; shape.type == ShapeKind::ChainSegment &&
                                                   chain != no_slot &&
                                                   Arrays::find(arrays.chains, chain) == nullptr)
    return false;
  if (shape.sensor_slot == no_slot) return true;
  const auto* sensor = arrays.find<Slot>(RWD3_SENSORS, 0, shape.sensor_slot);
  return sensor != nullptr && sensor->index == shape.slot;
}

bool has_own_segments(const Arrays& arrays, const Chain& chain, std::vector<bool>& is_taken) {
  const auto owner = static_cast<std::uint32_t>(chain.slot);
  for (const auto [slot] : arrays.image.rows<Slot>({RWD3_CHAIN_SHAPES, owner})) {
    const Shape* shape = Arrays::find(arrays.shapes, slot);
    if (shape == nullptr || shape->body_slot != chain.body || is_taken[slot]) return false;
    is_taken[slot] = true;
  }
  return arrays.image.count({RWD3_CHAIN_SHAPES, owner}) > 0 &&
         arrays.image.count({RWD3_CHAIN_MATERIALS, owner}) > 0;
}

}  // namespace

Result<> check_bodies_and_shapes(const Arrays& arrays) {
  std::size_t shapes = 0;
  std::size_t chains = 0;
  RWD_TRY(require_of_each(
      arrays.bodies,
      [&](const Body& body) {
        return is_at_home(arrays, body) && lists_its_shapes(arrays, body, shapes) &&
               lists_its_chains(arrays, body, chains);
      },
      "a body does not fit its solver set, its shapes or its chains"));
  const auto sensors = std::ranges::count_if(arrays.shapes, [](const Shape& shape) {
    return shape.slot != no_slot && shape.sensor_slot != no_slot;
  });
  RWD_TRY(require(
      arrays.total(RWD3_BODY_SIMS) == count_used(arrays.bodies) &&
          arrays.total(RWD3_BODY_STATES) == arrays.image.count({RWD3_BODY_SIMS, awake_set}) &&
          shapes == count_used(arrays.shapes) && chains == count_used(arrays.chains) &&
          sensors == std::ssize(arrays.sensors),
      "a part of a body belongs to none"));
  RWD_TRY(require_of_each(
      arrays.shapes, [&](const Shape& shape) { return is_sound(arrays, shape); },
      "a shape has a wrong count of vertices, chain or sensor"));
  std::vector<bool> is_taken(arrays.shapes.size());
  return require_of_each(
      arrays.chains, [&](const Chain& chain) { return has_own_segments(arrays, chain, is_taken); },
      "a chain has lost a segment");
}

}  // namespace rwd::box2d3
