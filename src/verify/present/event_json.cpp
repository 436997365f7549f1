#include "verify/present/event_json.h"

#include <cmath>

#include <fmt/core.h>

#include "simulate/scenario/command_keys.h"
#include "snapshot/base/text.h"
#include "verify/present/dump.h"

namespace rwd {
namespace {

std::string event_number(float value) { return std::isfinite(value) ? float_text(value) : "null"; }

std::string event_member(std::string_view key, float value) {
  return fmt::format(R"(, "{}": {})", key, event_number(value));
}

std::string event_member(std::string_view key, Vec2 value) {
  return fmt::format(R"(, "{}": [{}, {}])", key, event_number(value.x), event_number(value.y));
}

std::string id_and_name(std::string_view key, Id id, std::string_view name) {
  return fmt::format(R"(, "{0}": {1}, "{0}_name": {2})", key, id, quote(name));
}

std::string body_members(std::string_view key, Id id, const std::optional<Scene>& scene) {
  return id_and_name(key, id, body_name(scene, id));
}

/// Empty for a key that the command leaves out.
std::string key_members(const Command& command, const CommandKey& key,
                        const std::optional<Scene>& scene) {
  const Id id = command.target;
  switch (key.slot) {
    case CommandSlot::Body:
      return body_members(key.name, id, scene);
    case CommandSlot::Joint:
      return id_and_name(key.name, id,
                         scene && id < scene->joints.size() ? scene->joints[id].name : "");
    case CommandSlot::Preset:
      return fmt::format(R"(, "{}": {})", key.name, quote(scene ? scene->preset : ""));
    case CommandSlot::Vector:
      return command.keep_vector ? "" : event_member(key.name, command.vector);
    case CommandSlot::Scalar:
      return command.keep_scalar ? "" : event_member(key.name, command.scalar);
    case CommandSlot::Velocity:
      return event_member(key.name, command.velocity);
  }
  return {};
}

}  // namespace

std::string event_json(const Event& event, const std::optional<Scene>& scene) {
  std::string text = fmt::format(R"({{"tick": {}, "event": "{}")", event.tick, label(event.kind));
  if (event.kind == EventKind::Command) {
    text += fmt::format(R"(, "do": "{}")", label(event.command.kind));
    for (const CommandKey& key : keys_of(event.command.kind))
      text += key_members(event.command, key, scene);
  } else {
    text += body_members("body", event.body, scene);
  }
  if (event.kind == EventKind::Impact) {
    text += body_members("other_body", event.other_body, scene) +
            event_member("point", event.point) + event_member("impulse", event.impulse);
  }
  return text + '}';
}

std::vector<std::string> step_events_json(std::span<const Event> events, const Input& input,
                                          std::optional<Scene>& scene) {
  std::vector<std::string> objects;
  std::optional<Scene> switched;
  for (const Event& event : events) {
    if (event.kind == EventKind::Command && event.command.kind == CommandKind::SwitchPreset)
      switched = input.scenes.at(event.command.target);
    // What a switch removes belongs to the scene before it.
    const bool in_new_scene = switched && event.kind != EventKind::Removal;
    objects.push_back(event_json(event, in_new_scene ? switched : scene));
  }
  if (switched) scene = std::move(switched);
  return objects;
}

}  // namespace rwd
