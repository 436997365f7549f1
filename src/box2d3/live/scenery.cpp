#include "box2d3/live/scenery.h"

namespace rwd::box2d3 {
namespace {

constexpr Place static_sims{RWD3_BODY_SIMS, static_set};

bool is_static(int proxy_key) { return (proxy_key & 3) == static_tree; }
bool is_static(const Body& body) { return body.links.set == static_set; }
bool is_static(const Shape& shape) { return shape.slot != no_slot && is_static(shape.proxy_key); }

/// Such an object changes its neighbours' rows too, even if another takes its place at once.
template <class T>
bool has_any_static_come_or_gone(ObjectTypeIndex type, const Image& image, LiveWorld& world) {
  const Kind kind = object_types()[type].kind;
  const std::span old = image.rows<Identity>({serials_kind, type});
  const std::span<const Identity> now = world.tag().identities[type];
  for (std::size_t slot = 0; slot < std::max(old.size(), now.size()); ++slot) {
    if (slot < old.size() && slot < now.size() && old[slot].bits == now[slot].bits) continue;
    if (slot < old.size() && is_static(image.row<T>({kind}, slot))) return true;
    if (slot < now.size() && is_static(world.row<T>(kind, slot))) return true;
  }
  return false;
}

/// The game may still be setting it up.
bool has_static_that_awaits_its_first_step(const Image& image) {
  return std::ranges::any_of(image.rows<Slot>({RWD3_MOVES}),
                             [](Slot key) { return is_static(key.index); });
}

bool has_same_static_tree_head(const Image& image, LiveWorld& world) {
  return same_bits(image.row<Tree>({RWD3_TREES}, static_tree),
                   world.row<Tree>(RWD3_TREES, static_tree));
}

}  // namespace

bool Scenery::seems_untouched(const Image& image, LiveWorld& world) {
  if (!std::exchange(is_known_, true)) update(image);
  world.identify(foreground_[of_bodies]);  // The other bodies cannot go without their shapes.
  for (const ObjectTypeIndex type : {of_bodies, of_shapes, of_joints})
    same_identities_[type] =
        same_rows(world.array({serials_kind, type}), image.bytes({serials_kind, type}));
  return std::exchange(rebuilds_seen_, world.tag().rebuilds) == world.tag().rebuilds &&
         world.array(static_sims).size() == image.bytes(static_sims).size() &&
         has_same_static_tree_head(image, world) && !has_static_that_awaits_its_first_step(image) &&
         (same_identities_[of_bodies] ||
          !has_any_static_come_or_gone<Body>(of_bodies, image, world)) &&
         (same_identities_[of_shapes] ||
          !has_any_static_come_or_gone<Shape>(of_shapes, image, world)) &&
         has_same_bare_bodies(image, world);
}

bool Scenery::has_same_bare_bodies(const Image& image, LiveWorld& world) const {
  const Bytes live = world.array(static_sims);
  const std::size_t size = image.row_size(RWD3_BODY_SIMS);
  return std::ranges::all_of(bare_sims_, [&](int index) {
    return std::memcmp(image.held(static_sims, index), &live[index * size], size) == 0;
  });
}

void Scenery::update(const Image& image) {
  for (const ObjectTypeIndex type : {of_bodies, of_shapes})
    foreground_[type].assign(1, {{object_types()[type].kind}});
  has_body_.assign(image.count({RWD3_BODIES}), false);
  bare_sims_.clear();
  for (std::size_t slot = 0; slot < has_body_.size(); ++slot) {
    const auto body = image.row<Body>({RWD3_BODIES}, slot);
    if (!is_static(body)) continue;
    has_body_[slot] = body.links.shape_count > 0;
    has_body_[slot] ? leave_out(of_bodies, slot) : bare_sims_.push_back(body.links.index);
  }
  for (std::size_t slot = 0, count = image.count({RWD3_SHAPES}); slot < count; ++slot) {
    // A sensor's row changes when another sensor is destroyed.
    const auto shape = image.row<Shape>({RWD3_SHAPES}, slot);
    if (is_static(shape) && shape.sensor_slot == no_slot) leave_out(of_shapes, slot);
  }
}

/// Slots come in their order.
void Scenery::leave_out(ObjectTypeIndex type, std::size_t slot) {
  const ObjectType& object = object_types()[type];
  std::vector<Stretch>& stretches = foreground_[type];
  if (stretches.back().first < slot * object.size) {
    stretches.back().end = slot * object.size;
    stretches.push_back({{object.kind}});
  }
  stretches.back().first = (slot + 1) * object.size;
}

}  // namespace rwd::box2d3
