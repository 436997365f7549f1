#include "file/stored_snapshot.h"

#include "base/fail.h"
#include "file/codec.h"
#include "file/framing.h"

namespace rwd {

Result<Buffer> encode_snapshot(const StoredSnapshot& stored) {
  Buffer bytes(sizeof(Preamble));
  std::ranges::copy(bytes_of(make_preamble(snapshot_magic)), bytes.begin());
  RWD_TRY(append_chunk(ChunkKind::Snapshot, stored, bytes));
  return bytes;
}

Result<std::uint32_t> decode_snapshot(Bytes bytes, StoredSnapshot& stored) {
  RWD_LET(version, read_version(bytes, snapshot_magic, "snapshot"));
  const Bytes frame = bytes.subspan(std::min(bytes.size(), sizeof(Preamble) + sizeof(ChunkHead)));
  const Bytes head = bytes.first(bytes.size() - frame.size()).subspan(sizeof(Preamble));
  if (!std::ranges::equal(head, bytes_of(make_chunk_head(ChunkKind::Snapshot, frame)))) {
    return fail(Reason::Damaged, "the snapshot is cut short or has a wrong checksum");
  }
  RWD_TRY(decode(frame, stored));
  return version;
}

Error unloadable_snapshot(const Error& flaw) {
  return fail(flaw.reason == Reason::Limit ? Reason::Limit : Reason::NonFinite,
              "the snapshot could not be loaded again: {}", flaw.message);
}

Error from_another_build(std::string_view difference) {
  return fail(Reason::BadInput, "the snapshot comes from a Box2D with other settings: {}.",
              difference);
}

}  // namespace rwd
