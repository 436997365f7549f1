#include "box2d3/state/seen.h"

#include "base/fail.h"
#include "base/limits.h"
#include "run/patch.h"

namespace rwd::box2d3 {
namespace {

Place home_of(const Home& home) {
  if (home.set == awake_set) return {RWD3_COLOR_JOINT_SIMS, static_cast<std::uint32_t>(home.color)};
  return {RWD3_JOINT_SIMS, static_cast<std::uint32_t>(home.set)};
}

template <class T>
std::vector<T> see_all(const Image& image, Kind kind, T (*see_one)(const Image&, std::size_t)) {
  std::vector<T> all(image.count({kind}));
  for (std::size_t slot = 0; slot < all.size(); ++slot) all[slot] = see_one(image, slot);
  return all;
}

}  // namespace

World see_world(const Image& image) { return without_hidden(image.row<World>({RWD3_WORLD}, 0)); }

SeenBody see_body(const Image& image, std::size_t slot) {
  SeenBody seen{image.row<Body>({RWD3_BODIES}, slot)};
  if (const BodyLinks& links = seen.body.links; seen.body.slot != no_slot) {
    seen.exists = true;
    seen.awake = links.set == awake_set;
    seen.enabled = links.set != disabled_set;
    seen.sim =
        image.row<BodySim>({RWD3_BODY_SIMS, static_cast<std::uint32_t>(links.set)}, links.index);
    if (seen.awake) seen.state = image.row<BodyState>({RWD3_BODY_STATES}, links.index);
  }
  return without_hidden(seen);
}

SeenShape see_shape(const Image& image, std::size_t slot) {
  const auto shape = image.row<Shape>({RWD3_SHAPES}, slot);
  const bool exists = shape.slot != no_slot;
  return without_hidden(SeenShape{shape, exists, exists && shape.sensor_slot != no_slot});
}

SeenJoint see_joint(const Image& image, std::size_t slot) {
  SeenJoint seen{image.row<Joint>({RWD3_JOINTS}, slot)};
  seen.exists = seen.joint.slot != no_slot;
  if (seen.exists) seen.sim = image.row<JointSim>(home_of(seen.joint.home), seen.joint.home.index);
  return without_hidden(seen);
}

Seen see(const Image& image) {
  return {see_world(image), see_all(image, RWD3_BODIES, see_body),
          see_all(image, RWD3_SHAPES, see_shape), see_all(image, RWD3_JOINTS, see_joint)};
}

Pose pose_of(const SeenBody& body, std::size_t slot) {
  return {.id = id_of(slot),
          .position = body.sim.position,
          .rotation = body.sim.rotation,
          .linear_velocity = body.state.linear_velocity,
          .angular_velocity = body.state.angular_velocity,
          .awake = body.awake};
}

BodyMotion motion_of(const SeenBody& body, std::size_t slot) {
  return {pose_of(body, slot), body.body.sleep_time};
}

void set_motion(const BodyMotion& motion, SeenBody& body) {
  body.sim.position = motion.pose.position;
  body.sim.rotation = motion.pose.rotation;
  body.sim.force = {};
  body.sim.torque = 0;
  body.state.linear_velocity = motion.pose.linear_velocity;
  body.state.angular_velocity = motion.pose.angular_velocity;
  body.awake = motion.pose.awake;
  body.body.sleep_time = motion.sleep_time;
}

std::uint64_t digest_term(const SeenBody& body, std::size_t slot) {
  return body.exists ? hash(bytes_of(pose_of(body, slot))) : 0;
}

std::uint64_t digest_of(const Seen& seen) {
  std::uint64_t sum = 0;
  for (std::size_t slot = 0; slot < seen.bodies.size(); ++slot)
    sum += digest_term(seen.bodies[slot], slot);
  return sum;
}

std::uint64_t digest_of(const Image& image) {
  std::uint64_t sum = 0;
  for (std::size_t slot = image.count({RWD3_BODIES}); slot-- > 0;)
    sum += digest_term(see_body(image, slot), slot);
  return sum;
}

Census census_of(const Seen& seen) {
  return {static_cast<std::uint32_t>(std::ranges::count(seen.bodies, true, &SeenBody::exists)),
          static_cast<std::uint32_t>(std::ranges::count(seen.joints, true, &SeenJoint::exists))};
}

const SeenBody* find_body(const Seen& seen, Id id) {
  return id - 1 < seen.bodies.size() && seen.bodies[id - 1].exists ? &seen.bodies[id - 1] : nullptr;
}

void forget_the_gone(Notes& notes, const Seen& seen) {
  std::erase_if(notes.names,
                [&](const BodyName& name) { return find_body(seen, name.id) == nullptr; });
}

std::string_view name_of(const SeenBody& body) {
  const std::string_view room(reinterpret_cast<const char*>(&body.body.name), sizeof(Name));
  return room.substr(0, room.find('\0'));
}

void add_resize(std::uint32_t table, std::size_t old_count, std::size_t count, Patch& patch) {
  const std::size_t kept = std::min(old_count, count);
  if (old_count == count) return;
  patch.splices.push_back({table, static_cast<std::uint32_t>(kept),
                           static_cast<std::uint32_t>(old_count - kept),
                           static_cast<std::uint32_t>(count - kept)});
}

Patch patch_between(const Seen& from, const Seen& to) {
  Patch patch;
  std::uint16_t table = 0;
  for_each_member(to, [&](Member, auto member) {
    const std::span old = rows_of(from.*member);
    const std::span now = rows_of(to.*member);
    const typename decltype(now)::value_type blank{};
    add_resize(table, old.size(), now.size(), patch);
    for (std::size_t slot = 0; slot < now.size(); ++slot)
      add_writes(table, slot, slot < old.size() ? old[slot] : blank, now[slot], patch);
    ++table;
  });
  return patch;
}

Result<> check_counts(std::size_t bodies, std::size_t shapes, std::size_t joints) {
  if (bodies <= limits::bodies && shapes <= limits::fixtures && joints <= limits::joints) return {};
  return fail(Reason::Limit, "the world is over the limit of {} bodies, {} shapes or {} joints",
              limits::bodies, limits::fixtures, limits::joints);
}

Result<> validate(const Seen& seen) {
  RWD_TRY(check_counts(seen.bodies.size(), seen.shapes.size(), seen.joints.size()));
  const auto is_body = [&](int slot) {
    return slot >= 0 && slot < std::ssize(seen.bodies) && seen.bodies[slot].exists;
  };
  for (const SeenShape& each : seen.shapes) {
    const Shape& shape = each.shape;
    if (each.exists &&
        (!is_body(shape.body_slot) || shape.polygon.count < 0 || shape.polygon.count > 8))
      return fail(Reason::Damaged, "a shape has no body, or too many vertices");
  }
  for (const SeenJoint& each : seen.joints) {
    if (each.exists && (!is_body(each.sim.body_slot_a) || !is_body(each.sim.body_slot_b)))
      return fail(Reason::Damaged, "a joint has no body");
  }
  return {};
}

Result<> apply_patch(const Patch& patch, Seen& seen) {
  if (is_empty(patch)) return {};
  RWD_TRY(patch_tables(patch, seen, [](std::string_view /*table*/) { return true; }));
  return validate(seen);
}

Result<> apply_motion(const GameStep& step, Seen& seen) {
  Id id = 0;
  for (const PoseChange& change : step.moved) {
    const std::size_t slot = (id = id_after(id, change)) - std::size_t{1};
    if (slot >= seen.bodies.size() || !seen.bodies[slot].exists)
      return fail(Reason::Damaged, "a pose is stored for no body");
    BodyMotion motion = motion_of(seen.bodies[slot], slot);
    RWD_TRY(apply_change(change, motion));
    set_motion(motion, seen.bodies[slot]);
  }
  return step.correction ? apply_patch(*step.correction, seen) : Result<>();
}

}  // namespace rwd::box2d3
