#include "fuzz/plain_chunks.h"

#include <cstring>

#include <zstd.h>

namespace rwd::fuzz {
namespace {

struct PlainHead {
  ChunkKind kind{};
  std::uint32_t size = 0;
};

/// Calls `visit` with each chunk's kind and bytes. The last takes what is left if that is less.
template <class Head, class Visit>
void for_each_chunk(Bytes bytes, Visit visit) {
  for (Head head; bytes.size() >= sizeof head;) {
    std::memcpy(static_cast<void*>(&head), bytes.data(), sizeof head);
    bytes = bytes.subspan(sizeof head);
    const Bytes content = bytes.first(std::min<std::size_t>(head.size, bytes.size()));
    visit(head.kind, content);
    bytes = bytes.subspan(content.size());
  }
}

}  // namespace

Buffer to_plain(Bytes file, ChunkKind end) {
  Buffer input;
  bool ended = false;
  for_each_chunk<ChunkHead>(file.subspan(sizeof(Preamble)), [&](ChunkKind kind, Bytes frame) {
    // The footer reads as a chunk with no bytes.
    ended = ended || kind == end || frame.empty();
    if (ended) return;
    Buffer plain(ZSTD_getFrameContentSize(frame.data(), frame.size()));
    ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size());
    append_bytes(input, bytes_of(PlainHead{kind, static_cast<std::uint32_t>(plain.size())}));
    append_bytes(input, plain);
  });
  return input;
}

Framed to_framed(Bytes input, const Preamble::Magic& magic) {
  Framed framed;
  append_bytes(framed.bytes, bytes_of(make_preamble(magic)));
  for_each_chunk<PlainHead>(input, [&](ChunkKind kind, Bytes plain) {
    if (kind == ChunkKind::Index) framed.index_offset = framed.bytes.size();
    Buffer frame(ZSTD_compressBound(plain.size()));
    frame.resize(ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), 1));
    append_bytes(framed.bytes, bytes_of(make_chunk_head(kind, frame)));
    append_bytes(framed.bytes, frame);
  });
  return framed;
}

}  // namespace rwd::fuzz
