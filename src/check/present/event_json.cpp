#include "check/present/event_json.h"

#include "scenario/command_keys.h"

namespace rwd {
namespace {

void add_named(Json& object, std::string_view key, Id id, std::string_view name) {
  object.add(key, id).add(std::string(key) + "_name", name);
}

void add_command_key(Json& object, const Command& command, const CommandKey& key,
                     std::string_view name) {
  switch (key.slot) {
    case CommandSlot::Body:
    case CommandSlot::Joint:
      return add_named(object, key.name, command.target, name);
    case CommandSlot::Preset:
      object.add(key.name, name);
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

Json event_json(const NamedEvent& named) {
  const auto& [event, name, other_name] = named;
  Json object = Json::object({{"tick", event.tick}, {"event", label(event.kind)}});
  if (event.kind == EventKind::Command) {
    object.add("do", label(event.command.kind));
    for (const CommandKey& key : keys_of(event.command.kind))
      add_command_key(object, event.command, key, name);
    return object;
  }
  add_named(object, "body", event.body, name);
  if (event.kind != EventKind::Spawn && event.kind != EventKind::Removal)
    add_named(object, "other_body", event.other_body, other_name);
  if (event.kind == EventKind::Impact)
    object.add("point", event.point).add("impulse", event.impulse);
  return object;
}

}  // namespace rwd
