#pragma once

// The bytes of `Snapshot::to_bytes`, from any engine and build.

#include "base/hash.h"
#include "rwd/result.h"
#include "schema/snapshot.h"

namespace rwd {

Result<Buffer> encode_snapshot(const StoredSnapshot& stored);

/// Returns its format version. The state is the caller's to validate.
Result<std::uint32_t> decode_snapshot(Bytes bytes, StoredSnapshot& stored);

/// The error for a state that has failed that validation before it was stored.
[[nodiscard]] Error unloadable_snapshot(const Error& flaw);

[[nodiscard]] Error from_another_build(std::string_view difference);

}  // namespace rwd
