// Generated from basic.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rwd {

enum class CommandKind : std::uint8_t { Fling, Force, Torque, SetVelocity, Teleport, Freeze, Unfreeze, Destroy, SpawnBall, ClearSpawned, SetMotor, SetGravity, SwitchPreset, };

enum class EventKind : std::uint8_t { Command, Impact, Spawn, Removal, ContactEnd, SensorEnter, SensorLeave, };

struct Vec2 {
  float x{};
  float y{};
};

struct Rotation {
  float cos{1};
  float sin{};
};

/// What a digest covers of one body.
struct Pose {
  std::uint32_t id{};
  Vec2 position{};
  Rotation rotation{};
  float angle{};
  Vec2 linear_velocity{};
  float angular_velocity{};
  bool awake{};
  bool frozen{};
  std::uint8_t frozen_padding[2]{};
};

struct Command {
  CommandKind kind{};
  /// SetVelocity and Teleport leave the matching part of the body as it is.
  bool keep_vector{};
  bool keep_scalar{};
  std::uint8_t keep_scalar_padding[1]{};
  /// A body's id; a joint's for SetMotor; an index into the input's scenes for SwitchPreset.
  std::uint32_t target{};
  /// An impulse, a force, a linear velocity, a position or gravity.
  Vec2 vector{};
  /// A torque, an angular velocity, an angle, a radius or a motor's speed.
  float scalar{};
  /// Of a spawned ball.
  Vec2 velocity{};
};

/// Something that happened in the step from one tick to the next.
struct Event {
  /// For a command, the tick that it applied to. Otherwise the first tick that shows the result.
  std::int64_t tick{};
  EventKind kind{};
  std::uint8_t kind_padding[3]{};
  /// What was spawned or removed, or the two bodies of a contact. An impact is a contact that began.
  /// `body` is the sensor's if just one fixture is a sensor, and otherwise has the lower id.
  std::uint32_t body{};
  std::uint32_t other_body{};
  /// Of an impact: where, and the normal impulse of its first solve.
  Vec2 point{};
  float impulse{};
  Command command{};
  std::uint8_t command_padding[4]{};
};

}  // namespace rwd
