#include "base/hash.h"

#include <array>

#include "base/inline_xxhash.h"

namespace rwd {

std::uint64_t hash(Bytes bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t extend_chain(std::uint64_t chain, std::uint64_t digest) {
  return hash(bytes_of(std::array{chain, digest}));
}

}  // namespace rwd
