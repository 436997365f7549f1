#pragma once

#include <cstdint>

namespace rwd {

/// How often this thread has called operator new. Box2D and zstd use malloc, so in a program that
/// links this, it counts Rewind's own allocations and the program's.
[[nodiscard]] std::uint64_t allocation_count();

}  // namespace rwd
