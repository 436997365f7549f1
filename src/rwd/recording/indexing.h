#pragma once

// How an index follows from the chunks before it. The writer builds it this way, and a scan of the
// file builds it again to check it, or to do without it.

#include <cstdint>

#include "rwd/core/file.h"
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

/// What a file holds when read from the front, up to its index or its first damage.
struct Scan {
  Index index;
  std::uint64_t end = 0;  ///< The offset after the last header, keyframe or block.
  std::optional<Error> damage;
};

/// Reads and checks the header and all blocks. Of keyframes it checks the checksums.
[[nodiscard]] Scan scan(const File& file);

}  // namespace rwd
