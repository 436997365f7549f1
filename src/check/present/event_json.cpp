#include "check/present/event_json.h"

#include "box2d2/replay/body_name.h"
#include "scenario/command_keys.h"

namespace rwd {
namespace {

void add_named(Json& object, std::string_view key, Id id, std::string_view name) {
  object.add(key, id).add(std::string(key) + "_name", name);
}

void add_command_key(Json& object, const Command& command, const CommandKey& key,
                     const std::optional<Scene>& scene) {
  const Id id = command.target;
  switch (key.slot) {
    case CommandSlot::Body:
      return add_named(object, key.name, id, body_name(scene, {}, id));
    case CommandSlot::Joint:
      return add_named(object, key.name, id, joint_name(scene, id));
    case CommandSlot::Preset:
      object.add(key.name, scene ? scene->preset : "");
      break;
    case CommandSlot::Vector:
      if (!command.keep_vector) object.add(key.name, command.vector);
      break;
    case CommandSlot::Scalar:
      if (!command.keep_scalar) object.add(key.name, command.scalar);
      break;
    case CommandSlot::Velocity:
      object.add(key.name, command.velocity);
  }
}

}  // namespace

Json event_json(const Event& event, const std::optional<Scene>& scene, const Notes& notes) {
  Json object = Json::object({{"tick", event.tick}, {"event", label(event.kind)}});
  if (event.kind == EventKind::Command) {
    object.add("do", label(event.command.kind));
    for (const CommandKey& key : keys_of(event.command.kind))
      add_command_key(object, event.command, key, scene);
    return object;
  }
  add_named(object, "body", event.body, body_name(scene, notes, event.body));
  if (event.kind != EventKind::Spawn && event.kind != EventKind::Removal)
    add_named(object, "other_body", event.other_body, body_name(scene, notes, event.other_body));
  if (event.kind == EventKind::Impact)
    object.add("point", event.point).add("impulse", event.impulse);
  return object;
}

std::vector<Json> step_events_json(std::span<const Event> events, const Input& input,
                                   std::optional<Scene>& scene, const Notes& notes) {
  std::vector<Json> objects;
  std::optional<Scene> switched;
  bool has_spawned = false;
  for (const Event& event : events) {
    if (event.kind == EventKind::Command && event.command.kind == CommandKind::SwitchPreset)
      switched = input.scenes.at(event.command.target);
    // The contacts and bodies that a switch ends are listed before its spawns, under their old
    // names.
    has_spawned = has_spawned || event.kind == EventKind::Spawn;
    const bool in_new_scene = switched && (event.kind == EventKind::Command || has_spawned);
    objects.push_back(event_json(event, in_new_scene ? switched : scene, notes));
  }
  if (switched) scene = std::move(switched);
  return objects;
}

}  // namespace rwd
