#include "scenario/command_keys.h"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "base/never_destroyed.h"

namespace rwd {
namespace {

std::string_view field_of(CommandSlot slot) {
  if (slot == CommandSlot::Vector) return "vector";
  if (slot == CommandSlot::Scalar) return "scalar";
  return slot == CommandSlot::Velocity ? "velocity" : "target";
}

}  // namespace

std::span<const CommandKey> keys_of(CommandKind kind) {
  using enum CommandSlot;
  constexpr CommandKey body{"body", Body};
  using KeyTable = std::array<std::vector<CommandKey>, std::size(labels_of<CommandKind>)>;
  // In the order of CommandKind.
  static const KeyTable& keys = *never_destroyed(KeyTable{{
      {body, {"impulse", Vector}},
      {body, {"force", Vector}},
      {body, {"torque", Scalar}},
      {body, {"linear", Vector, false}, {"angular", Scalar, false}},
      {body, {"position", Vector, false}, {"angle", Scalar, false}},
      {body},
      {body},
      {body},
      {{"position", Vector}, {"radius", Scalar, false}, {"velocity", Velocity, false}},
      {},
      {{"joint", Joint}, {"speed", Scalar}},
      {{"gravity", Vector}},
      {{"preset", Preset}},
  }});
  return keys.at(static_cast<std::size_t>(kind));
}

Command default_command(CommandKind kind) {
  const bool keeps = kind == CommandKind::SetVelocity || kind == CommandKind::Teleport;
  return {.kind = kind,
          .keep_vector = keeps,
          .keep_scalar = keeps,
          .scalar = kind == CommandKind::SpawnBall ? 0.5F : 0};
}

void set_vector(Command& command, CommandSlot slot, Vec2 value) {
  (slot == CommandSlot::Velocity ? command.velocity : command.vector) = value;
  command.keep_vector = false;
}

void set_scalar(Command& command, float value) {
  command.scalar = value;
  command.keep_scalar = false;
}

std::optional<Flaw> find_spelt_flaw(const Command& command) {
  const auto keys = keys_of(command.kind);
  if (command.keep_vector && command.keep_scalar && keys.size() == 3) {
    return Flaw{fmt::format("{} changes nothing. Give {}, {} or both.", label(command.kind),
                            keys[1].name, keys[2].name)};
  }
  std::optional<Flaw> flaw = find_flaw(command);
  for (const CommandKey& key : keys) {
    if (!flaw || flaw->key != field_of(key.slot)) continue;
    if (flaw->message.starts_with(flaw->key)) flaw->message.replace(0, flaw->key.size(), key.name);
    flaw->key = key.name;
  }
  return flaw;
}

}  // namespace rwd
