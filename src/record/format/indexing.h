#pragma once

// How an index follows from the chunks before it. The writer builds it this way, and a scan of the
// file builds it again to check it, or to do without it.

#include <cstdint>

#include "record/format/file.h"
#include "rwd/core/result.h"
#include "rwd/schema/recording.h"

namespace rwd {

[[nodiscard]] Index start_index(const Header& header);
void add_to_index(Index& index, const TickBlock& block, std::uint64_t offset);

/// Checks a block's ticks, and that its inputs are safe to apply.
Result<> check_block(const TickBlock& block);
Result<> check_input(const Input& input);
Result<> check_tick(Tick tick);
Result<> check_header(const Header& header);
Result<> check_keyframe(const Keyframe& keyframe, Tick expected);

/// What a file holds when read from the front, up to its index or to damage that ends its ticks.
/// A damaged keyframe does not, unless it is the first: the blocks after it still carry on.
struct Scan {
  struct LostKeyframe {
    Tick tick = 0;
    std::uint64_t bytes = 0;
  };

  Index index{};
  std::uint64_t end = 0;          ///< The offset after the last header, keyframe or block.
  std::optional<Error> damage{};  ///< The first.
  std::vector<LostKeyframe> lost_keyframes{};
  /// Where the footer should end, if the scan got to an index that knows of no other tick.
  std::optional<std::uint64_t> closed_at{};
};

/// How closely to look at keyframes, which are most of a file.
enum class KeyframeCheck : std::uint8_t { Checksum, Content };

/// Reads and checks the header and all blocks.
[[nodiscard]] Scan scan(const File& file, KeyframeCheck check = KeyframeCheck::Checksum);

}  // namespace rwd
