#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "system/byte_vector.h"

namespace rwd {

using Bytes = std::span<const std::byte>;
using Buffer = std::vector<std::byte>;

template <class T>
[[nodiscard]] Bytes bytes_of(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

/// Schemas have only one kind of byte.
[[nodiscard]] inline Bytes as_bytes(const std::vector<std::uint8_t>& stored) {
  return std::as_bytes(std::span(stored));
}
inline void append_bytes(std::vector<std::uint8_t>& stored, Bytes bytes) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  stored.insert(stored.end(), start, start + bytes.size());
}

/// Unlike `==`, tells -0 from 0, and finds a NaN equal to itself.
template <class T>
[[nodiscard]] bool same_bits(const T& a, const T& b) {
  return system::same_bytes<sizeof(T)>(&a, &b);
}

/// The same for two runs of rows.
template <class Rows>
[[nodiscard]] bool same_rows(const Rows& a, const Rows& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(static_cast<const void*>(a.data()), b.data(),
                                   std::span(a).size_bytes()) == 0);
}

/// XXH3-64.
[[nodiscard]] std::uint64_t hash(Bytes bytes, std::uint64_t seed = 0);

/// The next value of a digest chain, which starts from 0.
[[nodiscard]] std::uint64_t extend_chain(std::uint64_t chain, std::uint64_t digest);

}  // namespace rwd
