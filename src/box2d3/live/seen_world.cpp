#include "box2d3/live/seen_world.h"

#include "run/digest.h"
#include "run/patch.h"

namespace rwd::box2d3 {
namespace {

std::uint64_t& user_data_of(SeenBody& seen) { return seen.body.user_data; }
std::uint64_t& user_data_of(SeenShape& seen) { return seen.shape.user_data; }
std::uint64_t& user_data_of(SeenJoint& seen) { return seen.joint.user_data; }

constexpr auto as_it_was = [](std::size_t /*slot*/, auto& /*old*/, const auto& /*now*/) {};

}  // namespace

SeenWorld::SeenWorld(const Image& image, bool has_user_data)
    : image_(image), has_user_data_(has_user_data) {
  for (const ObjectType& type : object_types()) note_rows({type.kind}, 0, image.count({type.kind}));
}

void SeenWorld::Stale::add(std::size_t slot) {
  if (slot >= has.size()) has.resize(slot + 1);
  if (has[slot]) return;
  has[slot] = true;
  slots.push_back(slot);
}

void SeenWorld::note_rows(Place place, std::size_t first_row, std::size_t end_row) {
  const auto add_each = [&](ObjectTypeIndex type, Place rows, auto slot_of) {
    for (std::size_t row = first_row, end = std::min(end_row, image_.count(rows)); row < end; ++row)
      stale_[type].add(slot_of(row));
  };
  const auto add_owners = [&](ObjectTypeIndex type, Place rows, std::size_t field) {
    const std::size_t offset = Linked::get().layouts[rows.kind].native_offset(field);
    add_each(type, rows,
             [&](std::size_t row) { return load<std::uint32_t>(image_.held(rows, row) + offset); });
  };
  switch (place.kind) {
    case RWD3_BODIES:
      return add_each(of_bodies, place, std::identity());
    case RWD3_SHAPES:
      return add_each(of_shapes, place, std::identity());
    case RWD3_JOINTS:
      return add_each(of_joints, place, std::identity());
    case RWD3_BODY_SIMS:
      return add_owners(of_bodies, place, offsetof(BodySim, body));
    case RWD3_BODY_STATES:
      return add_owners(of_bodies, {RWD3_BODY_SIMS, awake_set}, offsetof(BodySim, body));
    case RWD3_JOINT_SIMS:
    case RWD3_COLOR_JOINT_SIMS:
      return add_owners(of_joints, place, offsetof(JointSim, joint));
    default:
      return;
  }
}

void SeenWorld::count(const SeenBody& body, std::size_t slot, int sign) {
  digest_ += digest_term(body, slot) * sign;
  census_.bodies += body.exists ? sign : 0;
}

/// `adjust(slot, old, now)` may change the old row in ways that the patch need not hold.
template <class T>
void SeenWorld::update_table(ObjectTypeIndex type, std::vector<T>& rows,
                             T (*see_one)(const Image&, std::size_t), Patch* patch, auto adjust) {
  const auto table = static_cast<std::uint16_t>(type + 1);
  const std::size_t size = image_.count({object_types()[type].kind});
  for (std::size_t slot = size; slot < rows.size(); ++slot) count(rows[slot], slot, -1);
  if (patch != nullptr) add_resize(table, rows.size(), size, *patch);
  rows.resize(size);
  Stale& stale = stale_[type];
  std::ranges::sort(stale.slots);
  for (const std::size_t slot : stale.slots) {
    stale.has[slot] = false;
    if (slot >= size) continue;
    T now = see_one(image_, slot);
    if (!has_user_data_) user_data_of(now) = 0;
    T& row = rows[slot];
    if (same_bits(row, now)) continue;
    count(row, slot, -1);
    count(now, slot, 1);
    adjust(slot, row, now);
    if (patch != nullptr) add_writes(table, slot, row, now, *patch);
    row = now;
  }
  stale.slots.clear();
}

void SeenWorld::update(Patch* patch, auto adjust_body) {
  if (image_.count({RWD3_WORLD}) == 0) return;
  Seen& seen = keyframe.seen;
  const World world = see_world(image_);
  if (patch != nullptr) add_writes(0, 0, seen.world, world, *patch);
  seen.world = world;
  update_table(of_bodies, seen.bodies, see_body, patch, adjust_body);
  update_table(of_shapes, seen.shapes, see_shape, patch, as_it_was);
  update_table(of_joints, seen.joints, see_joint, patch, as_it_was);
}

void SeenWorld::catch_up() { update(nullptr, as_it_was); }

void SeenWorld::take_edits(Patch& edits, std::vector<std::size_t>& new_bodies) {
  edits.splices.clear();
  edits.writes.clear();
  update(&edits, [&](std::size_t slot, const SeenBody& old, const SeenBody& now) {
    if (now.exists && (!old.exists || old.body.generation != now.body.generation))
      new_bodies.push_back(slot);
  });
}

Result<> SeenWorld::take_motion(Tick made, GameStep& step) {
  Patch correction;
  Id last_id = 0;
  std::vector<Pose> non_finite;
  update(&correction, [&](std::size_t slot, SeenBody& old, const SeenBody& now) {
    if (!old.exists) return;
    const BodyMotion motion = motion_of(now, slot);
    step.moved.push_back(
        change_between(motion_of(old, slot), motion, std::exchange(last_id, id_of(slot))));
    set_motion(motion, old);
    if (!is_finite(motion.pose)) non_finite.push_back(motion.pose);
  });
  if (!is_empty(correction)) step.correction = std::move(correction);
  return check_finite(non_finite, made);
}

}  // namespace rwd::box2d3
