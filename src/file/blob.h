#pragma once

// A ring's blob in the Notes of a file: whole, or as its changes if those are smaller.

#include "base/hash.h"
#include "rwd/result.h"
#include "schema/notes.h"

namespace rwd {

/// Puts `blob` into the news, for a reader that has `earlier`.
void note_blob(Bytes earlier, Bytes blob, Notes& news);

/// Turns the earlier blob into the one in the news. Fails with `damaged` if they do not fit it.
Result<> take_blob(std::vector<std::uint8_t>& blob, const Notes& news);

}  // namespace rwd
