#pragma once

// How an index follows from the chunks before it. The writer builds it this way, and a scan of the
// file builds it again to check it, or to do without it.

#include <cstdint>

#include "file/file.h"
#include "run/tick_index.h"
#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

[[nodiscard]] Index start_index(const Header& header);

/// The block must not begin before the index's last tick.
void add_to_index(Index& index, const TickBlock& block, std::uint64_t offset);

/// Drops the ticks after `last`, which takes reading their blocks from the index's file.
Result<> take_back(Index& index, Tick last, const File& file);

/// Drops the ticks that it makes after `last`.
void cut_block(TickBlock& block, Tick last);

/// How many ticks the file has after its first.
[[nodiscard]] Tick count_steps(const Index& index);

/// What the writer must not store, because the reader would refuse it.
Result<> check_steps(const Input& input);
Result<> check_tick(Tick tick);

}  // namespace rwd
