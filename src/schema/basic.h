// Generated from basic.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rwd/basic_types.h"
#include "base/layout.h"

namespace rwd {

template <>
inline constexpr std::string_view labels_of<CommandKind>[] = {"fling", "force", "torque", "set_velocity", "teleport", "freeze", "unfreeze", "destroy", "spawn_ball", "clear_spawned", "set_motor", "set_gravity", "switch_preset", };

template <>
inline constexpr std::string_view labels_of<EventKind>[] = {"command", "impact", "spawn", "removal", "contact_end", "sensor_enter", "sensor_leave", };

static_assert(sizeof(Vec2) == 8);
template <>
inline constexpr Field fields_of<Vec2>[] = {
  describe<float>("x", 0),
  describe<float>("y", 4),
};

static_assert(sizeof(Rotation) == 8);
template <>
inline constexpr Field fields_of<Rotation>[] = {
  describe<float>("cos", 0),
  describe<float>("sin", 4),
};

static_assert(sizeof(Pose) == 40);
template <>
inline constexpr Field fields_of<Pose>[] = {
  describe<std::uint32_t>("id", 0),
  describe<Vec2>("position", 4),
  describe<Rotation>("rotation", 12),
  describe<float>("angle", 20),
  describe<Vec2>("linear_velocity", 24),
  describe<float>("angular_velocity", 32),
  describe<bool>("awake", 36),
  describe<bool>("frozen", 37),
};

static_assert(sizeof(Command) == 28);
template <>
inline constexpr Field fields_of<Command>[] = {
  describe<CommandKind>("kind", 0),
  describe<bool>("keep_vector", 1),
  describe<bool>("keep_scalar", 2),
  describe<std::uint32_t>("target", 4),
  describe<Vec2>("vector", 8),
  describe<float>("scalar", 16),
  describe<Vec2>("velocity", 20),
};

static_assert(sizeof(Event) == 64);
template <>
inline constexpr Field fields_of<Event>[] = {
  describe<std::int64_t>("tick", 0),
  describe<EventKind>("kind", 8),
  describe<std::uint32_t>("body", 12),
  describe<std::uint32_t>("other_body", 16),
  describe<Vec2>("point", 20),
  describe<float>("impulse", 28),
  describe<Command>("command", 32),
};

}  // namespace rwd
