#include "file/codec.h"

#include <array>
#include <atomic>
#include <memory>

#include <zstd.h>

#include "base/fail.h"
#include "file/flat.h"
#include "schema/snapshot.h"
#include "schema/worker.h"

namespace rwd {
namespace {

/// Keyframes are written while a game waits, and higher levels gain little on floats.
constexpr int compression_level = 1;

/// Making these costs more than coding a small keyframe, so they are reused.
struct Workspace {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<std::uint8_t> plain;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> compressor{nullptr, ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decompressor{nullptr, ZSTD_freeDCtx};
};

/// Shared by all threads: a thread_local one would be gone before a global Recorder closes. It has
/// no lock, which a forked child could inherit while it is held.
constinit std::array<std::atomic<Workspace*>, 8> idle_workspaces{};

struct ReturnWorkspace {
  void operator()(Workspace* workspace) const {
    for (std::atomic<Workspace*>& slot : idle_workspaces) {
      if (Workspace* empty = nullptr; slot.compare_exchange_strong(empty, workspace)) return;
    }
    delete workspace;
  }
};

using BorrowedWorkspace = std::unique_ptr<Workspace, ReturnWorkspace>;

BorrowedWorkspace borrow_workspace() {
  for (std::atomic<Workspace*>& slot : idle_workspaces) {
    if (Workspace* idle = slot.exchange(nullptr)) return BorrowedWorkspace(idle);
  }
  return BorrowedWorkspace(new Workspace);
}

Error too_large(std::uint64_t size) {
  return fail(Reason::Limit, "a chunk of {} bytes is over the limit of {} MiB", size,
              limits::chunk_bytes / limits::mebibyte);
}

Result<> compress(std::span<const std::uint8_t> plain, Workspace& workspace, Buffer& out) {
  if (plain.size() > limits::chunk_bytes) return too_large(plain.size());
  auto& compressor = workspace.compressor;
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

Result<std::span<const std::uint8_t>> decompress(Bytes frame, Workspace& workspace) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) return fail(Reason::Damaged, "not a zstd frame");
  if (size > limits::chunk_bytes) return too_large(size);
  auto& [builder, plain, compressor, decompressor] = workspace;
  if (!decompressor) decompressor.reset(ZSTD_createDCtx());
  plain.resize(static_cast<std::size_t>(size));
  if (ZSTD_decompressDCtx(decompressor.get(), plain.data(), plain.size(), frame.data(),
                          frame.size()) != size) {
    return fail(Reason::Damaged, "does not decompress");
  }
  return std::span<const std::uint8_t>(plain);
}

}  // namespace

template <class Table>
Result<> encode(const Table& value, Buffer& out) {
  const BorrowedWorkspace workspace = borrow_workspace();
  flatbuffers::FlatBufferBuilder& builder = workspace->builder;
  builder.Clear();
  builder.Finish(flat::Packer(builder).pack(value));
  return compress({builder.GetBufferPointer(), builder.GetSize()}, *workspace, out);
}

template <class Table>
Result<> decode(Bytes frame, Table& value) {
  const BorrowedWorkspace workspace = borrow_workspace();
  RWD_LET(plain, decompress(frame, *workspace));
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
RWD_ROOT_TABLE(PoseBlock);
RWD_ROOT_TABLE(TimedInput);
RWD_ROOT_TABLE(Index);
RWD_ROOT_TABLE(StoredSnapshot);
RWD_ROOT_TABLE(WireMessage);

}  // namespace rwd
