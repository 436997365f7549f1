#pragma once

// How commands are spelt, for everything that reads or writes them as text.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "box2d2/scene/scene_check.h"

namespace rwd {

/// Where the value of a key goes: into Command's `target` for the first three.
enum class CommandSlot : std::uint8_t { Body, Joint, Preset, Vector, Scalar, Velocity };

struct CommandKey {
  std::string_view name;
  CommandSlot slot;
  bool required = true;
};

/// The keys that a command takes besides `do`, in the order in which people give them.
[[nodiscard]] std::span<const CommandKey> keys_of(CommandKind kind);

/// The command before any of its keys is given.
[[nodiscard]] Command default_command(CommandKind kind);

/// These set a slot, and stop the command from keeping that part of the body as it is.
void set_vector(Command& command, CommandSlot slot, Vec2 value);
void set_scalar(Command& command, float value);

/// `find_flaw` in the words of the command's keys. It also refuses a command that sets nothing.
[[nodiscard]] std::optional<Flaw> find_spelt_flaw(const Command& command);

/// Whether `set_motor` works on a joint of this kind.
[[nodiscard]] constexpr bool has_motor(JointKind kind) {
  return kind == JointKind::Revolute || kind == JointKind::Prismatic || kind == JointKind::Wheel;
}

}  // namespace rwd
