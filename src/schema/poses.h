// Generated from poses.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/layout.h"

namespace rwd {

/// How a step changed a body's Pose, word by word. Each is the difference of the two words as
/// integers, zigzag-coded, so that a small change has few bits.
struct PoseChange {
  /// From the id of the step's last change, or from 0.
  std::uint32_t id{};
  std::uint32_t x{};
  std::uint32_t y{};
  std::uint32_t cos{};
  std::uint32_t sin{};
  std::uint32_t angle{};
  std::uint32_t velocity_x{};
  std::uint32_t velocity_y{};
  std::uint32_t angular_velocity{};
  std::uint32_t flags{};
  /// Of the time that the body has been at rest, which is no part of its Pose.
  std::uint32_t sleep_time{};
};

/// Follows each TickBlock in a file with `poses`, and holds the `moved` of the block's steps.
struct PoseBlock {
  /// How many changes each step has.
  std::vector<std::uint32_t> counts{};
  std::vector<PoseChange> changes{};
};

static_assert(sizeof(PoseChange) == 44);
template <>
inline constexpr Field fields_of<PoseChange>[] = {
  describe<std::uint32_t>("id", 0),
  describe<std::uint32_t>("x", 4),
  describe<std::uint32_t>("y", 8),
  describe<std::uint32_t>("cos", 12),
  describe<std::uint32_t>("sin", 16),
  describe<std::uint32_t>("angle", 20),
  describe<std::uint32_t>("velocity_x", 24),
  describe<std::uint32_t>("velocity_y", 28),
  describe<std::uint32_t>("angular_velocity", 32),
  describe<std::uint32_t>("flags", 36),
  describe<std::uint32_t>("sleep_time", 40),
};

template <class Visit>
void for_each_member(const PoseBlock&, Visit&& visit) {
  visit(Member{"counts", 4}, &PoseBlock::counts);
  visit(Member{"changes", 6}, &PoseBlock::changes);
}

}  // namespace rwd
