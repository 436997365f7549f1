#include "box2d2/replay/follow.h"

#include "base/fail.h"
#include "base/leaves.h"
#include "base/limits.h"
#include "base/words.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/patch.h"
#include "box2d2/state/validate.h"
#include "run/pose_change.h"

namespace rwd {
namespace {

template <class T>
bool write_effect(const Effect& effect, T* row) {
  return row != nullptr && set_word(*row, effect.word, effect.bits) &&
         well_formed<T>(bytes_of(*row));
}

/// A tape does not watch shapes, so its words have zeros in their place.
bool write_fixture_effect(const Effect& effect, FixtureRow* fixture) {
  if (fixture == nullptr) return false;
  const FixtureRow before = *fixture;
  if (!write_effect(effect, fixture)) return false;
  fixture->shape = before.shape;
  fixture->one_sided = before.one_sided;
  return true;
}

bool follow_effect(const Effect& effect, State& state) {
  switch (effect.kind) {
    case EffectKind::Settings:
      return write_effect(effect, &state.settings);
    case EffectKind::Body:
      return write_effect(effect, find_id(state.bodies, effect.id));
    case EffectKind::Fixture:
      return write_fixture_effect(effect, find_id(state.fixtures, effect.id));
    case EffectKind::Joint:
      return write_effect(effect, find_id(state.joints, effect.id));
    default:
      return true;
  }
}

void clear_forces(BodyRow& body) {
  body.force = {};
  body.torque = 0;
}

void set_motion(const BodyMotion& motion, BodyRow& body) {
  const Pose& pose = motion.pose;
  if (body.awake && !pose.awake) clear_forces(body);
  body.sleep_time = motion.sleep_time;
  body.position = pose.position;
  body.rotation = pose.rotation;
  body.angle = pose.angle;
  body.linear_velocity = pose.linear_velocity;
  body.angular_velocity = pose.angular_velocity;
  body.awake = pose.awake;
}

Result<> follow_patch(const Patch& patch, State& state) {
  return is_empty(patch) ? Result<>() : apply_patch_to_objects(patch, state);
}

}  // namespace

void forget_hidden(State& state) {
  state.contacts.clear();
  state.nodes.clear();
  state.moves.clear();
  state.world = {state.world.next_ids, state.world.first_spawned};
  for (ProxyRow& proxy : state.proxies) proxy.bounds = {};
  for (BodyRow& body : state.bodies) {
    const auto [cos, sin] = body.rotation;
    const auto [x, y] = body.mass_data.local_center;
    // Box2D's centre is this up to rounding, which is all that `find_edits` asks of it.
    body.center = {body.position.x + cos * x - sin * y, body.position.y + sin * x + cos * y};
    body.center0 = {};
    body.angle0 = body.alpha0 = 0;
  }
  for (JointRow& joint : state.joints) {
    joint.impulse = joint.reaction_axis = joint.reaction_normal = {};
    joint.angular_impulse = joint.motor_impulse = joint.spring_impulse = 0;
    joint.lower_impulse = joint.upper_impulse = joint.gear.angular_jacobian = 0;
  }
}

Result<> follow_effects(std::span<const Effect> effects, State& state) {
  for (const Effect& effect : effects)
    if (!follow_effect(effect, state))
      return fail(Reason::Damaged, "a callback's effect does not fit the state");
  return effects.empty() ? Result<>() : validate_objects(state, limits::vertices);
}

Result<> follow_step(const GameStep& step, State& state) {
  RWD_TRY(follow_patch(step.edits, state));
  if (step.only_edits) return {};
  // The changes are from the poses before the step, which effects and a correction also write.
  std::vector<BodyMotion> motions;
  motions.reserve(state.bodies.size());
  for (const BodyRow& body : state.bodies)
    motions.push_back({pose_of(body, false), body.sleep_time});
  RWD_TRY(apply_changes(step.moved, motions));
  RWD_TRY(follow_effects(step.effects, state));
  if (state.settings.auto_clear_forces) std::ranges::for_each(state.bodies, clear_forces);
  state.nodes.clear();  // From here on, the state is not whole.
  if (step.correction) RWD_TRY(follow_patch(*step.correction, state));
  for (const BodyMotion& motion : motions)
    if (BodyRow* body = find_id(state.bodies, motion.pose.id)) set_motion(motion, *body);
  forget_hidden(state);
  return {};
}

}  // namespace rwd
