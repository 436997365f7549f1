// The two members of Snapshot that need the file format, and so are not in rwd::snapshot.

#include "record/format/framing.h"
#include "schema/snapshot.h"
#include "snapshot/base/fail.h"
#include "snapshot/snapshot_content.h"
#include "snapshot/state/validate.h"

namespace rwd {
namespace {

template <class T>
std::vector<std::uint64_t> user_data_of(const std::vector<Identity<T>>& identities) {
  std::vector<std::uint64_t> data(identities.size());
  std::ranges::transform(identities, data.begin(), &Identity<T>::user_data);
  return data;
}

template <class T>
bool give_user_data(std::vector<Identity<T>>& identities, const std::vector<std::uint64_t>& data) {
  if (data.size() != identities.size()) return false;
  for (std::size_t i = 0; i < data.size(); ++i) identities[i].user_data = data[i];
  return true;
}

Result<> read_stored(Bytes bytes, StoredSnapshot& stored) {
  RWD_TRY(check_preamble(bytes, snapshot_magic, "snapshot"));
  const Bytes frame = bytes.subspan(std::min(bytes.size(), sizeof(Preamble) + sizeof(ChunkHead)));
  const Bytes head = bytes.first(bytes.size() - frame.size()).subspan(sizeof(Preamble));
  if (!std::ranges::equal(head, bytes_of(make_chunk_head(ChunkKind::Snapshot, frame)))) {
    return fail(Reason::Damaged, "the snapshot is cut short or has a wrong checksum");
  }
  RWD_TRY(decode(frame, stored));
  return validate(stored.state);
}

}  // namespace

Result<Buffer> Snapshot::to_bytes() const {
  if (!*this) return error();
  if (const Result<> valid = validate(content_->state); !valid) {
    const Reason reason = valid.error().reason == Reason::Limit ? Reason::Limit : Reason::NonFinite;
    return fail(reason, "the snapshot could not be loaded again: {}", valid.error().message);
  }
  const auto* blob_start = reinterpret_cast<const std::uint8_t*>(content_->blob.data());
  const auto& [bodies, fixtures, joints] = content_->identities;
  const StoredSnapshot stored{content_->state,
                              {blob_start, blob_start + content_->blob.size()},
                              user_data_of(bodies),
                              user_data_of(fixtures),
                              user_data_of(joints)};
  Buffer bytes(sizeof(Preamble));
  std::ranges::copy(bytes_of(make_preamble(snapshot_magic)), bytes.begin());
  RWD_TRY(append_chunk(ChunkKind::Snapshot, stored, bytes));
  return bytes;
}

Snapshot Snapshot::from_bytes(Bytes bytes) {
  Snapshot snapshot;
  Content& content = *(snapshot.content_ = std::make_unique<Content>());
  StoredSnapshot stored;
  if (const Result<> read = read_stored(bytes, stored); !read) {
    content.error = read.error();
    return snapshot;
  }
  content.state = std::move(stored.state);
  const Bytes stored_blob = std::as_bytes(std::span(stored.blob));
  content.blob.assign(stored_blob.begin(), stored_blob.end());
  auto& [bodies, fixtures, joints] = content.identities = identities_in(content.state);
  if (!give_user_data(bodies, stored.body_data) || !give_user_data(fixtures, stored.fixture_data) ||
      !give_user_data(joints, stored.joint_data)) {
    content.error = fail(Reason::Damaged, "the snapshot's user data does not fit its state");
  }
  return snapshot;
}

}  // namespace rwd
