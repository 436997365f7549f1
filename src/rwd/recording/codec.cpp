#include "rwd/recording/codec.h"

#include <memory>

#include <zstd.h>

#include "rwd/core/fail.h"
#include "rwd/recording/flat.h"
#include "rwd/schema/snapshot.h"
#include "rwd/schema/worker.h"

namespace rwd {
namespace {

/// Keyframes are written while a game waits, and higher levels gain little on floats.
constexpr int compression_level = 1;

/// Kept by each thread, because making these costs more than coding a small keyframe.
struct Workspace {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<std::uint8_t> plain;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> compressor{nullptr, ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decompressor{nullptr, ZSTD_freeDCtx};
};

Workspace& workspace() {
  thread_local Workspace instance;
  return instance;
}

Error too_large(std::uint64_t size) {
  return fail(Reason::Limit, "a chunk of {} bytes is over the limit of {} MiB", size,
              limits::chunk_bytes / limits::mebibyte);
}

Result<> compress(std::span<const std::uint8_t> plain, Buffer& out) {
  if (plain.size() > limits::chunk_bytes) return too_large(plain.size());
  auto& compressor = workspace().compressor;
  if (!compressor) compressor.reset(ZSTD_createCCtx());
  const std::size_t start = out.size();
  out.resize(start + ZSTD_compressBound(plain.size()));
  const std::size_t size = ZSTD_compressCCtx(compressor.get(), &out[start], out.size() - start,
                                             plain.data(), plain.size(), compression_level);
  if (ZSTD_isError(size) != 0)
    return fail(Reason::Limit, "cannot compress: {}", ZSTD_getErrorName(size));
  out.resize(start + size);
  return {};
}

Result<std::span<const std::uint8_t>> decompress(Bytes frame) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) return fail(Reason::Damaged, "not a zstd frame");
  if (size > limits::chunk_bytes) return too_large(size);
  auto& [builder, plain, compressor, decompressor] = workspace();
  if (!decompressor) decompressor.reset(ZSTD_createDCtx());
  plain.resize(size);
  if (ZSTD_decompressDCtx(decompressor.get(), plain.data(), size, frame.data(), frame.size()) !=
      size) {
    return fail(Reason::Damaged, "does not decompress");
  }
  return std::span<const std::uint8_t>(plain);
}

}  // namespace

template <class Table>
Result<> encode(const Table& value, Buffer& out) {
  flatbuffers::FlatBufferBuilder& builder = workspace().builder;
  builder.Clear();
  builder.Finish(flat::Packer(builder).pack(value));
  return compress({builder.GetBufferPointer(), builder.GetSize()}, out);
}

template <class Table>
Result<> decode(Bytes frame, Table& value) {
  RWD_LET(plain, decompress(frame));
  if (!flat::Unpacker(plain).unpack_root(value))
    return fail(Reason::Damaged, "not a valid FlatBuffer");
  return {};
}

#define RWD_ROOT_TABLE(Table)                      \
  template Result<> encode(const Table&, Buffer&); \
  template Result<> decode(Bytes, Table&)

RWD_ROOT_TABLE(Header);
RWD_ROOT_TABLE(Keyframe);
RWD_ROOT_TABLE(TickBlock);
RWD_ROOT_TABLE(Index);
RWD_ROOT_TABLE(StoredSnapshot);
RWD_ROOT_TABLE(WireMessage);

}  // namespace rwd
