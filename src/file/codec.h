#pragma once

// Between the schemas' root tables and zstd frames that hold their FlatBuffers.

#include "base/hash.h"
#include "rwd/result.h"

namespace rwd {

/// Appends the frame to `out`. Fails with `limit` on a value that `decode` would refuse.
template <class Table>
Result<> encode(const Table& value, Buffer& out);

/// Verifies the FlatBuffer, its enums and its booleans, and reuses the memory of `value`. Whether
/// the values make sense is the caller's question.
template <class Table>
Result<> decode(Bytes frame, Table& value);

}  // namespace rwd
