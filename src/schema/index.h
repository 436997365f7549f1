// Generated from index.fbs by `make schemas`. Do not edit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/layout.h"

namespace rwd {

struct Census {
  std::uint32_t bodies{};
  std::uint32_t joints{};
};

struct TickRange {
  std::int64_t first{};
  std::int64_t last{};
};

struct ChunkPlace {
  std::int64_t tick{};
  std::uint64_t offset{};
};

struct Index {
  std::vector<ChunkPlace> keyframes{};
  std::vector<ChunkPlace> blocks{};
  /// The ticks whose input replaces the scene.
  std::vector<std::int64_t> switches{};
  std::int64_t last_tick{};
  std::uint64_t chain{};
  std::uint64_t commands{};
  std::uint64_t ignored{};
  Census census{};
  /// Why the run ended early, such as "non_finite". Empty if it did not.
  std::string stopped{};
  /// The signal that ended the recorded program, or 0.
  std::int32_t signal{};
  /// How many steps follow a restore.
  std::uint64_t restores{};
  /// How many ticks have a step with a correction.
  std::uint64_t corrected{};
  /// The ticks that jumps have left out. Both lists rise.
  std::vector<TickRange> gaps{};
  std::vector<TickRange> unconfirmed{};
  /// How many confirmed ticks jumps have taken back.
  std::int64_t taken_back{};
  /// The offset of a step from the last tick that began and never ended, or 0.
  std::uint64_t unfinished_step{};
};

static_assert(sizeof(Census) == 8);
template <>
inline constexpr Field fields_of<Census>[] = {
  describe<std::uint32_t>("bodies", 0),
  describe<std::uint32_t>("joints", 4),
};

static_assert(sizeof(TickRange) == 16);
template <>
inline constexpr Field fields_of<TickRange>[] = {
  describe<std::int64_t>("first", 0),
  describe<std::int64_t>("last", 8),
};

static_assert(sizeof(ChunkPlace) == 16);
template <>
inline constexpr Field fields_of<ChunkPlace>[] = {
  describe<std::int64_t>("tick", 0),
  describe<std::uint64_t>("offset", 8),
};

template <class Visit>
void for_each_member(const Index&, Visit&& visit) {
  visit(Member{"keyframes", 4}, &Index::keyframes);
  visit(Member{"blocks", 6}, &Index::blocks);
  visit(Member{"switches", 8}, &Index::switches);
  visit(Member{"last_tick", 10}, &Index::last_tick);
  visit(Member{"chain", 12}, &Index::chain);
  visit(Member{"commands", 14}, &Index::commands);
  visit(Member{"ignored", 16}, &Index::ignored);
  visit(Member{"census", 18}, &Index::census);
  visit(Member{"stopped", 20}, &Index::stopped);
  visit(Member{"signal", 22}, &Index::signal);
  visit(Member{"restores", 24}, &Index::restores);
  visit(Member{"corrected", 26}, &Index::corrected);
  visit(Member{"gaps", 28}, &Index::gaps);
  visit(Member{"unconfirmed", 30}, &Index::unconfirmed);
  visit(Member{"taken_back", 32}, &Index::taken_back);
  visit(Member{"unfinished_step", 34}, &Index::unfinished_step);
}

}  // namespace rwd
