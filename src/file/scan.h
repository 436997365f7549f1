#pragma once

#include "file/file.h"
#include "schema/recording.h"

namespace rwd {

/// What a file holds when it is read from the front, up to its index or to a damaged block. A
/// damaged keyframe after the first is skipped, and so are those that are stored against it, since
/// the ticks around them do not need them.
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
