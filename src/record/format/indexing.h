#pragma once

// How an index follows from the chunks before it. The writer builds it this way, and a scan of the
// file builds it again to check it, or to do without it.

#include <cstdint>

#include "rwd/core/result.h"
#include "schema/recording.h"

namespace rwd {

[[nodiscard]] Index start_index(const Header& header);
void add_to_index(Index& index, const TickBlock& block, std::uint64_t offset);

/// What the writer must not store, because the reader would refuse it.
Result<> check_steps(const Input& input);
Result<> check_tick(Tick tick);

}  // namespace rwd
