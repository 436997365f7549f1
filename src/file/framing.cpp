#include "file/framing.h"

#include <cstring>
#include <filesystem>

#include <zstd.h>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "system/files.h"

namespace rwd {
namespace {

std::uint32_t checksum_of(const Preamble& preamble) {
  return static_cast<std::uint32_t>(hash(bytes_of(preamble).first(offsetof(Preamble, checksum))));
}

bool is_box2d3_recording(Bytes start) {
  return start.size() >= 4 && std::memcmp(start.data(), "B2RC", 4) == 0;
}

/// Zeros stand for the bytes that a short file lacks.
Preamble::Magic magic_of(const std::string& path) {
  // Opening a pipe just to look would take its bytes.
  std::error_code ignored;
  const Result<File> file =
      is_regular_file(system::to_path(path), ignored) ? File::open(path) : Error();
  Preamble::Magic magic{};
  const std::size_t size =
      file ? static_cast<std::size_t>(std::min<std::uint64_t>(file->size(), magic.size())) : 0;
  return file && file->read_at(0, std::as_writable_bytes(std::span(magic)).first(size))
             ? magic
             : Preamble::Magic();
}

}  // namespace

Preamble make_preamble(const Preamble::Magic& magic) {
  Preamble preamble{magic};
  preamble.checksum = checksum_of(preamble);
  return preamble;
}

Result<std::uint32_t> read_version(Bytes bytes, const Preamble::Magic& magic,
                                   std::string_view what) {
  Preamble preamble;
  if (bytes.size() >= sizeof preamble)
    std::memcpy(static_cast<void*>(&preamble), bytes.data(), sizeof preamble);
  if (preamble.magic == snapshot_magic && magic == recording_magic)
    return fail(Reason::BadInput,
                "it is a snapshot, not a recording. Only info, diff and view read one.");
  if (is_box2d3_recording(bytes))
    return fail(Reason::BadInput, "it is a recording of Box2D 3.2, which Rewind does not read.");
  if (preamble.magic != magic)
    return fail(Reason::Damaged, "not a Rewind {}, or its first bytes are damaged", what);
  if (preamble.checksum != checksum_of(preamble) || preamble.version == 0) {
    return fail(Reason::Damaged, "the {}'s first bytes are damaged", what);
  }
  if (preamble.version > format_version) {
    return fail(
        Reason::BadInput,
        "the {} has format version {}, and this Rewind reads up to version {}. Upgrade Rewind.",
        what, preamble.version, format_version);
  }
  return preamble.version;
}

bool is_recording(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".rwd") || name.ends_with(".rwd.partial")) return true;
  const Preamble::Magic magic = magic_of(path);
  return magic == recording_magic || is_box2d3_recording(bytes_of(magic));
}

bool is_snapshot(const std::string& path) { return magic_of(path) == snapshot_magic; }

ChunkHead make_chunk_head(ChunkKind kind, Bytes frame) {
  const std::uint64_t kind_and_size = static_cast<std::uint32_t>(kind) | std::uint64_t{frame.size()}
                                                                             << 32U;
  return {kind, static_cast<std::uint32_t>(frame.size()), hash(frame, kind_and_size)};
}

Footer make_footer(std::uint64_t index_offset) {
  return {index_offset, hash(bytes_of(index_offset))};
}

Result<ChunkHead> read_chunk_head(const File& file, std::uint64_t offset) {
  const auto damaged = [&](std::string_view how) {
    return in_chunk(file, offset, {Reason::Damaged, std::string(how)});
  };
  const std::uint64_t left = file.size() - std::min(offset, file.size());
  ChunkHead head;
  if (left < sizeof head) return damaged("cut short");
  RWD_TRY(file.read_at(offset, std::as_writable_bytes(std::span(&head, 1))));
  if (head.size > left - sizeof head) return damaged("cut short");
  if (head.size > ZSTD_compressBound(limits::chunk_bytes)) return damaged("impossibly long");
  return head;
}

Result<ChunkKind> read_chunk(const File& file, std::uint64_t offset, Buffer& frame) {
  RWD_LET(head, read_chunk_head(file, offset));
  frame.resize(head.size);
  RWD_TRY(file.read_at(offset + sizeof head, frame));
  if (make_chunk_head(head.kind, frame).checksum != head.checksum)
    return in_chunk(file, offset, {Reason::Damaged, "wrong checksum"});
  return head.kind;
}

std::optional<std::uint64_t> find_chunk_after(const File& file, std::uint64_t offset) {
  struct Start {
    ChunkHead head;
    std::uint32_t frame_magic;
  };
  constexpr std::size_t stride = 65'536;
  Buffer window;
  for (std::uint64_t from = offset + 1; from < file.size(); from += stride) {
    window.resize(static_cast<std::size_t>(
        std::min<std::uint64_t>(stride + sizeof(Start), file.size() - from)));
    if (!file.read_at(from, window)) break;
    for (std::size_t at = 0; at + sizeof(Start) <= window.size(); ++at) {
      Start start{};
      std::memcpy(static_cast<void*>(&start), &window[at], sizeof start);
      if (start.frame_magic == ZSTD_MAGICNUMBER &&
          (start.head.kind == ChunkKind::BegunStep ||
           (start.head.kind >= ChunkKind::Keyframe && start.head.kind <= ChunkKind::Index)))
        return from + at;
    }
  }
  return std::nullopt;
}

Error in_chunk(const File& file, std::uint64_t offset, Error error) {
  return within(fmt::format("{}: chunk at byte {}", file.path(), offset), std::move(error));
}

}  // namespace rwd
