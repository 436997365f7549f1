#pragma once

// Bounds on what a file may ask for, far above real use. docs/limits.md lists them.

#include <cstddef>
#include <cstdint>

#include "rwd/core/result.h"

namespace rwd::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t text_file_bytes = 16 * mebibyte;
inline constexpr std::size_t chunk_bytes = 128 * mebibyte;  ///< Stored or decompressed.
inline constexpr std::size_t view_bytes = 64 * mebibyte;
inline constexpr std::size_t request_bytes = 65'536;
inline constexpr Tick request_ticks = 10'000;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t bodies = 100'000;
inline constexpr std::size_t fixtures = 200'000;
inline constexpr std::size_t joints = 100'000;
inline constexpr std::size_t vertices = 1'000'000;
inline constexpr int iterations = 1'000;
inline constexpr int sub_steps = 256;
inline constexpr std::int64_t seeds = 1'000'000;        ///< In one sweep.
inline constexpr std::size_t window_ticks = 1'000'000;  ///< Of a timeline.
inline constexpr Tick ticks = 100'000'000;

}  // namespace rwd::limits
