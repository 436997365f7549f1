#pragma once

#include "base/hash.h"
#include "rwd/result.h"
#include "schema/snapshot.h"

namespace rwd {

/// Reads and validates what `Snapshot::to_bytes` gave, on any build of Box2D. Returns its format
/// version.
Result<std::uint32_t> decode_snapshot(Bytes bytes, StoredSnapshot& stored);

}  // namespace rwd
