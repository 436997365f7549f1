#pragma once

// The bytes around the chunks of a .rwd file. docs/format.md describes them.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "file/codec.h"
#include "file/file.h"

namespace rwd {

inline constexpr std::uint32_t format_version = 3;

/// Opens a recording or a snapshot.
struct Preamble {
  using Magic = std::array<char, 8>;

  Magic magic{};
  std::uint32_t version = format_version;
  std::uint32_t checksum = 0;
};

/// A transfer in text mode would change these line endings, and so is noticed.
inline constexpr Preamble::Magic recording_magic{'\x89', 'R', 'W', 'D', '\r', '\n', '\x1a', '\n'};

inline constexpr Preamble::Magic snapshot_magic{'\x89', 'R', 'W', 'S', '\r', '\n', '\x1a', '\n'};

enum class ChunkKind : std::uint32_t {
  Header = 1,
  Keyframe,
  Ticks,
  Index,
  Snapshot,
  Poses,
  BegunStep
};

/// Stands before each chunk's zstd frame.
struct ChunkHead {
  ChunkKind kind{};
  std::uint32_t size = 0;
  std::uint64_t checksum = 0;
};

/// Closes a recording.
struct Footer {
  std::uint64_t index_offset = 0;
  std::uint64_t checksum = 0;
};

[[nodiscard]] Preamble make_preamble(const Preamble::Magic& magic);

/// Checks the preamble, and that its version is known. `what` is "recording" or "snapshot".
Result<std::uint32_t> read_version(Bytes bytes, const Preamble::Magic& magic,
                                   std::string_view what);

/// Whether the file is meant as a recording, by its name or its first bytes, whole or not.
[[nodiscard]] bool is_recording(const std::string& path);

/// By its first bytes.
[[nodiscard]] bool is_snapshot(const std::string& path);

[[nodiscard]] ChunkHead make_chunk_head(ChunkKind kind, Bytes frame);
[[nodiscard]] Footer make_footer(std::uint64_t index_offset);

/// Appends a whole chunk to `out`.
template <class Table>
Result<> append_chunk(ChunkKind kind, const Table& table, Buffer& out) {
  const std::size_t start = out.size();
  out.resize(start + sizeof(ChunkHead));
  Result<> encoded = encode(table, out);
  const ChunkHead head = make_chunk_head(kind, Bytes(out).subspan(start + sizeof head));
  std::ranges::copy(bytes_of(head), &out[start]);
  return encoded;
}

/// Checks only that the chunk fits in the file.
Result<ChunkHead> read_chunk_head(const File& file, std::uint64_t offset);

/// Reads the chunk at `offset` into `frame` and checks its checksum.
Result<ChunkKind> read_chunk(const File& file, std::uint64_t offset, Buffer& frame);

/// The offset of the next thing that looks like a chunk, for when the one at `offset` is damaged.
[[nodiscard]] std::optional<std::uint64_t> find_chunk_after(const File& file, std::uint64_t offset);

/// Puts the file and the chunk's offset before an error's message.
[[nodiscard]] Error in_chunk(const File& file, std::uint64_t offset, Error error);

/// Reads and decodes a chunk that must be of this kind.
template <class Table>
Result<> read_table(const File& file, std::uint64_t offset, ChunkKind kind, Table& table) {
  Buffer frame;
  const Result<ChunkKind> found = read_chunk(file, offset, frame);
  if (!found) return found.error();
  const Result<> decoded =
      *found == kind ? decode(frame, table) : Error{Reason::Damaged, "out of place"};
  return decoded ? decoded : in_chunk(file, offset, decoded.error());
}

}  // namespace rwd
