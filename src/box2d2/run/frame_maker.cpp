#include "box2d2/run/frame_maker.h"

#include "base/fail.h"
#include "box2d2/replay/body_name.h"
#include "box2d2/state/tables.h"
#include "scenario/command_keys.h"

#include "recorded/placement.h"

namespace rwd {
namespace {

Placement placement_of(const BodyRow& body) {
  return {body.position, body.rotation, body.type == BodyType::Static};
}

std::vector<Vec2> line_of(const JointRow& joint, const Placement& a, const Placement& b) {
  const Vec2 anchor_a = a.in_world(joint.local_anchor_a);
  const Vec2 anchor_b = b.in_world(joint.local_anchor_b);
  switch (joint.type) {
    case JointKind::Pulley:
      return {anchor_a, joint.ground_anchor_a, joint.ground_anchor_b, anchor_b};
    case JointKind::Motor:
      return {a.in_world(joint.target), b.position};
    case JointKind::Mouse:
      return {joint.target, anchor_b};
    case JointKind::Distance:
      return {anchor_a, anchor_b};
    default:
      return line_through_anchors(a, anchor_a, anchor_b, b);
  }
}

void set_bodies(const State& state, Figures& figures) {
  figures.bodies.clear();
  for (const BodyRow& body : state.bodies) {
    const ParkedRow* parked = find_id(state.parked, body.id);
    figures.bodies.push_back({.mass = (parked != nullptr ? parked->mass_data : body.mass_data).mass,
                              .motion = static_cast<Figures::Motion>(body.type),

                              .is_disabled = !body.enabled});
  }
}

void set_shapes(const State& state, Figures& figures) {
  figures.shapes.clear();
  figures.points.clear();
  std::span<const VertexRow> vertices = state.vertices;
  for (const FixtureRow& fixture : state.fixtures) {
    std::span own =
        std::exchange(vertices, vertices.subspan(fixture.vertex_count)).first(fixture.vertex_count);
    const bool is_circle = fixture.shape == ShapeKind::Circle;
    // The first and last vertices of an edge or a chain are ghosts, which are not drawn.
    if (!is_circle && fixture.shape != ShapeKind::Polygon) own = own.subspan(1, own.size() - 2);
    if (is_circle) figures.points.push_back(fixture.center);
    for (const VertexRow& vertex : own) figures.points.push_back(vertex.point);
    figures.shapes.push_back({fixture.body, fixture.density, fixture.friction, fixture.restitution,
                              is_circle ? fixture.radius : 0,
                              is_circle ? 1 : static_cast<std::uint32_t>(own.size()),
                              static_cast<Figures::Outline>(fixture.shape), fixture.sensor});
  }
}

void set_joints(const State& state, const std::optional<Scene>& scene, Figures& figures) {
  figures.joints.clear();
  BodyFinder bodies(state);
  for (const JointRow& joint : state.joints) {
    figures.joints.push_back(
        {joint.id, joint_name(scene, joint.id), label(joint.type), joint.body_a, joint.body_b,
         line_of(joint, placement_of(bodies(joint.body_a)), placement_of(bodies(joint.body_b)))});
    if (joint.type != JointKind::Gear) continue;
    for (const Id id : {joint.body_a, joint.body_b, joint.gear.body_c, joint.gear.body_d})
      figures.bodies[bodies.position_of(id)].is_geared = true;
  }
}

std::string_view target_name(const Command& command, const std::optional<Scene>& scene) {
  for (const CommandKey& key : keys_of(command.kind)) {
    if (key.slot == CommandSlot::Body) return body_name(scene, {}, command.target);
    if (key.slot == CommandSlot::Joint) return joint_name(scene, command.target);
    if (key.slot == CommandSlot::Preset && scene) return scene->preset;
  }
  return {};
}

}  // namespace

Result<Frame*> FrameMaker::make(const Simulation& simulation, const std::optional<Scene>& scene,
                                Detail detail) {
  frame_.tick = simulation.tick();
  frame_.digest = simulation.digest();
  frame_.poses = simulation.poses();
  frame_.names = names_in(scene, simulation.notes());
  frame_.events.clear();
  if (detail != Detail::Figures) return &frame_;

  RWD_TRY(simulation.capture(captured_));
  const State& state = captured_.state;
  Figures& figures = frame_.figures;
  set_bodies(state, figures);
  set_shapes(state, figures);
  set_joints(state, scene, figures);
  figures.gravity = state.settings.gravity;
  figures.ticks_per_second = state.settings.hz;
  figures.contacts.reset();
  if (simulation.is_following()) return &frame_;
  figures.contacts = simulation.world().contact_points();
  for (std::size_t i = 0;
       const Figures::Reaction& reaction : simulation.world().reactions(state.world.inverse_dt))
    figures.joints[i++].reaction = reaction;
  return &frame_;
}

NamedEvent name_event(const Event& event, const std::optional<Scene>& scene, const Notes& notes) {
  if (event.kind == EventKind::Command)
    return {event, std::string(target_name(event.command, scene))};
  return {event, std::string(body_name(scene, notes, event.body)),
          std::string(body_name(scene, notes, event.other_body))};
}

std::vector<NamedEvent> name_events(std::span<const Event> events, const Input& input,
                                    const std::optional<Scene>& scene, const Notes& notes) {
  std::vector<NamedEvent> named;
  std::optional<Scene> switched;
  bool has_spawned = false;
  for (const Event& event : events) {
    if (event.kind == EventKind::Command && event.command.kind == CommandKind::SwitchPreset)
      switched = input.scenes.at(event.command.target);
    // The contacts and bodies that a switch ends are listed before its spawns, under their old
    // names.
    has_spawned = has_spawned || event.kind == EventKind::Spawn;
    const bool in_new_scene = switched && (event.kind == EventKind::Command || has_spawned);
    named.push_back(name_event(event, in_new_scene ? switched : scene, notes));
  }
  return named;
}

}  // namespace rwd
