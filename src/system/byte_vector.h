#pragma once

// Sixteen bytes in one register, where the compiler has a way to say that.

#include <array>
#include <cstddef>
#include <cstdint>

namespace rwd::system {

#if defined(__clang__) || __GNUC__ >= 12

using ByteVector = std::uint8_t __attribute__((vector_size(16)));

/// a[0], b[0], a[1], b[1] and so on.
inline std::array<ByteVector, 2> interleave(ByteVector a, ByteVector b) {
  return {
      __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
      __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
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

#endif

}  // namespace rwd::system
