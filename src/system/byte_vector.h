#pragma once

// Sixteen bytes in one register, where the compiler has a way to say that.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "system/compiler.h"

namespace rwd::system {

#if defined(__clang__) || __GNUC__ >= 12

using ByteVector = std::uint8_t __attribute__((vector_size(16)));

/// a[0], b[0], a[1], b[1] and so on.
inline std::array<ByteVector, 2> interleave(ByteVector a, ByteVector b) {
  return {
      __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
      __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
}

/// Unlike memcmp it is unrolled in place, and has no branch.
template <std::size_t size>
RWD_ALWAYS_INLINE bool same_bytes(const void* a, const void* b) {
  using Words = std::uint64_t __attribute__((vector_size(16)));
  if constexpr (size < sizeof(Words)) return std::memcmp(a, b, size) == 0;
  Words difference{};
  RWD_UNROLL
  for (std::size_t next = 0; size >= sizeof(Words) && next < size; next += sizeof(Words)) {
    const std::size_t start = next + sizeof(Words) <= size ? next : size - sizeof(Words);
    Words ours;
    Words theirs;
    std::memcpy(&ours, static_cast<const std::byte*>(a) + start, sizeof ours);
    std::memcpy(&theirs, static_cast<const std::byte*>(b) + start, sizeof theirs);
    difference |= ours ^ theirs;
  }
  return (difference[0] | difference[1]) == 0;
}

#else

using ByteVector = std::array<std::uint8_t, 16>;

inline std::array<ByteVector, 2> interleave(const ByteVector& a, const ByteVector& b) {
  std::array<ByteVector, 2> both{};
  for (std::size_t i = 0; i < a.size(); ++i) {
    both[i / 8][2 * i % 16] = a[i];
    both[i / 8][2 * i % 16 + 1] = b[i];
  }
  return both;
}

template <std::size_t size>
bool same_bytes(const void* a, const void* b) {
  return std::memcmp(a, b, size) == 0;
}

#endif

}  // namespace rwd::system
