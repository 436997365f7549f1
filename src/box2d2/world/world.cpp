#include "box2d2/world/world.h"

#include "base/fail.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/contact_table.h"
#include "box2d2/live/convert.h"
#include "box2d2/live/restore.h"
#include "box2d2/state/patch.h"
#include "box2d2/tape/solver_choice.h"
#include "box2d2/tape/tape_player.h"
#include "box2d2/world/build.h"
#include "box2d2/world/contact_limit.h"
#include "box2d2/world/guard.h"
#include "box2d2/world/owned_world.h"
#include "run/float_mode.h"

namespace rwd {
namespace {

void step(OwnedWorld& owned) {
  const Settings& settings = owned.settings;
  const float dt = 1.0F / settings.hz / static_cast<float>(settings.sub_steps);
  for (int left = settings.sub_steps; left > 0; --left) {
    // Clear forces only after the last sub-step, so that they act for the whole tick.
    owned.world.SetAutoClearForces(left == 1 && settings.auto_clear_forces);
    owned.world.Step(dt, settings.velocity_iterations, settings.position_iterations);
  }
}

/// The same objects as if just made: disabled, with no contact, impulse or sleep timer.
State without_history(State state) {
  for (BodyRow& body : state.bodies) {
    body.enabled = false;
    body.sleep_time = 0;
  }
  for (JointRow& joint : state.joints) {
    joint.impulse = joint.reaction_axis = joint.reaction_normal = {};
    joint.angular_impulse = joint.motor_impulse = joint.spring_impulse = 0;
    joint.lower_impulse = joint.upper_impulse = 0;
  }
  State empty;
  static_cast<void>(World().capture(empty));
  state.contacts = empty.contacts;
  state.proxies = empty.proxies;
  state.nodes = empty.nodes;
  state.moves = empty.moves;
  empty.world.next_ids = state.world.next_ids;
  empty.world.first_spawned = state.world.first_spawned;
  state.world = empty.world;
  return state;
}

}  // namespace

World::World() : owned_(std::make_unique<OwnedWorld>()) { fill_contact_table(); }

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

template <class Work>
Result<> World::change(Work work) {
  Result<> result = guarded(owned_->world, [&] { work(*owned_); });
  if (result) return {};
  owned_.reset();  // Free the old world first, in case memory has run out.
  *this = World();
  return result;
}

Result<World> World::build(const Scene& scene, BuildOrder order) {
  World world;
  RWD_TRY(world.load(scene, order));
  world.read_poses();
  return world;
}

Result<> World::rebuild(const Scene& scene) {
  for (const auto& entry : owned_->ids.bodies.entries()) owned_->world.DestroyBody(entry.object);
  owned_->parked.clear();
  RWD_TRY(load(scene));
  read_poses();
  return {};
}

Result<> World::load(const Scene& scene, BuildOrder order) {
  mirror_.reset();
  owned_->touches.forget();
  return change([&](OwnedWorld& owned) {
    build_scene(owned.world, owned.ids, scene, order);
    owned.settings = scene.settings;
    owned.first_spawned = owned.ids.next_ids.body;
  });
}

Result<int> World::advance(const Input& input, std::vector<Event>* events) {
  if (input.game) {
    for (const GameStep* step : steps_of(input)) RWD_TRY(play_game_step(*step, events));
    return 0;
  }
  mirror_.reset();
  owned_->touches.listen(events);
  if (events != nullptr) {
    for (const Command& command : input.commands) events->push_back({.command = command});
  }
  const int contacts_before = owned_->world.GetContactCount();
  int ignored = 0;
  for (const Command& command : input.commands) {
    if (command.kind == CommandKind::SwitchPreset) {
      owned_->touches.end_all();
      owned_ = std::make_unique<OwnedWorld>();
      RWD_TRY(load(input.scenes.at(command.target)));
      owned_->touches.listen(events);
    } else {
      RWD_TRY(change([&](OwnedWorld& owned) { ignored += apply_command(owned, command) ? 0 : 1; }));
    }
  }
  RWD_TRY(change(settle_freezes));
  // Commands make no contacts, so the count shows whether they have destroyed any.
  if (owned_->world.GetContactCount() != contacts_before) owned_->touches.report_ended();
  if (events != nullptr) add_comings_and_goings(!input.scenes.empty(), *events);
  RWD_TRY(check_contact_limit(owned_->world, owned_->ids));
  const ScopedSolverChoice solver;
  RWD_TRY(change([&](OwnedWorld& owned) {
    owned.world.SetContactListener(events != nullptr ? &owned.touches : nullptr);
    step(owned);
    owned.world.SetContactListener(nullptr);
  }));
  read_poses();
  return ignored;
}

std::optional<State> World::state_after_call(const GameStep& step, std::uint32_t call) {
  std::optional<State> state;
  static_cast<void>(play_game_step(step, nullptr, [&](std::uint32_t played) {
    if (played == call && !capture(state.emplace())) state.reset();
  }));
  return state;
}

Result<> World::play_game_step(const GameStep& step, std::vector<Event>* events,
                               std::function<void(std::uint32_t)> after_call) {
  owned_->touches.listen(events);
  RWD_TRY(apply_edits(step.edits, events));
  if (!step.effects.empty() || step.correction ||
      step.arguments.float_mode.rounding != Rounding::ToNearest)
    since_ = Since::Anything;
  if (step.only_edits) {
    read_poses();
    return {};
  }
  bool fitted = false;
  {
    TapePlayer tape(owned_->world, owned_->ids, step,
                    events != nullptr ? &owned_->touches : nullptr);
    tape.after_call = std::move(after_call);
    RWD_TRY(change([&](OwnedWorld&) { tape.step(); }));
    fitted = tape.fitted();
  }
  if (!step.effects.empty()) {  // A callback may have turned a sensor on or off.
    owned_->touches.report_ended();
    owned_->touches.report_begun();
  }
  if (step.correction) {
    read_poses();
    RWD_TRY(apply_edits(*step.correction, events));
  }
  read_poses();
  if (fitted || step.correction) return {};
  return fail(Reason::Diverged, "the taped callbacks do not fit the step");
}

Result<> World::apply_edits(const Patch& edits, std::vector<Event>* events) {
  if (is_empty(edits)) return {};
  RWD_TRY(follow());
  edited_ = mirror_->state();
  RWD_TRY(apply_patch(edits, edited_));
  restore_state(owned_->world, owned_->ids, edited_);
  mirror_->take(owned_->world, edited_);
  owned_->touches.report_ended();
  if (events != nullptr) add_comings_and_goings(false, *events);
  owned_->touches.report_begun();
  return {};
}

/// Brings the mirror up to date.
Result<> World::follow() {
  if (!mirror_) {
    RWD_TRY(capture(edited_));
    (mirror_ = std::make_unique<Mirror>())->take(owned_->world, edited_);
  }
  if (std::exchange(since_, Since::ABareStep) == Since::ABareStep) {
    RWD_LET(done, mirror_->look_past_scenery(owned_->world, owned_->ids, Since::ABareStep));
    if (done) return {};
  }
  return mirror_->look_at_everything(owned_->world, owned_->ids);
}

Result<std::uint64_t> World::hash() {
  RWD_TRY(follow());
  return mirror_->live().hash();
}

/// Call this before `read_poses`: it compares the live bodies with the last tick's poses.
void World::add_comings_and_goings(bool switched, std::vector<Event>& events) const {
  const Register<b2Body>& bodies = owned_->ids.bodies;
  for (const Pose& pose : poses_) {
    if (switched || bodies.find(pose.id) == nullptr)
      events.push_back({.kind = EventKind::Removal, .body = pose.id});
  }
  for (const auto& [id, body] : bodies.entries()) {
    if (switched || find_id(poses_, id) == nullptr)
      events.push_back({.kind = EventKind::Spawn, .body = id});
  }
}

Result<> World::capture(State& state) const {
  state.settings = owned_->settings;
  state.world.first_spawned = owned_->first_spawned;
  state.parked = owned_->parked;
  return capture_state(owned_->world, owned_->ids, state);
}

void World::restore(const State& state) {
  mirror_.reset();
  owned_->touches.forget();
  owned_->settings = state.settings;
  owned_->first_spawned = state.world.first_spawned;
  owned_->parked = state.parked;
  restore_state(owned_->world, owned_->ids, state);
  read_poses();
}

void World::teleport(const State& state) {
  restore(without_history(state));
  for (const BodyRow& row : state.bodies) {
    b2Body& body = *owned_->ids.bodies.find(row.id);
    body.SetTransform(to_b2(row.position), row.angle);
    body.SetEnabled(row.enabled);
  }
  read_poses();
}

void World::read_poses() {
  poses_.resize(owned_->ids.bodies.size());
  auto pose = poses_.begin();
  for (const auto& [id, body] : owned_->ids.bodies.entries()) *pose++ = pose_of(id, *body);
  for (const ParkedRow& parked : owned_->parked) find_id(poses_, parked.id)->frozen = true;
}

}  // namespace rwd
