#pragma once

// A mutated file would stop at its first checksum. So an input holds each chunk as its kind, its
// size and its uncompressed FlatBuffer, and the target puts the framing back.

#include "file/framing.h"

namespace rwd::fuzz {

/// The chunks of a sound recording or snapshot as an input, up to the first of kind `end`.
[[nodiscard]] Buffer to_plain(Bytes file, ChunkKind end = {});

/// A preamble and the input's chunks, compressed and with right checksums.
struct Framed {
  Buffer bytes;
  std::optional<std::uint64_t> index_offset;
};

[[nodiscard]] Framed to_framed(Bytes input, const Preamble::Magic& magic);

inline void append_bytes(Buffer& out, Bytes bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

}  // namespace rwd::fuzz
