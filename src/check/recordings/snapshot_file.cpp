#include "check/recordings/snapshot_file.h"

#include "base/limits.h"
#include "base/text.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/state_hash.h"
#include "box2d2/tape/fingerprint.h"
#include "ring/recorder/snapshot_bytes.h"

namespace rwd {
namespace {

struct SnapshotFile {
  StoredSnapshot stored;
  std::uint32_t version = 0;
  std::uint64_t bytes = 0;
};

Result<SnapshotFile> read_snapshot(const std::string& path) {
  RWD_LET(file, File::open(path));
  if (file.size() > limits::chunk_bytes) {
    return fail(Reason::Limit, "{}: it is larger than the limit of {} MiB for a snapshot", path,
                limits::chunk_bytes / limits::mebibyte);
  }
  RWD_LET(bytes, file.read_all());
  SnapshotFile snapshot{.stored = {}, .bytes = bytes.size()};
  const Result<std::uint32_t> version = decode_snapshot(bytes, snapshot.stored);
  if (!version) return within(path, version.error());
  snapshot.version = *version;
  return snapshot;
}

Keyframe keyframe_of(StoredSnapshot stored) {
  Notes notes{.blob = std::move(stored.blob)};
  const std::vector<BodyRow>& bodies = stored.state.bodies;
  for (std::size_t i = 0; i < std::min(bodies.size(), stored.body_data.size()); ++i)
    notes.user_data.push_back({.id = bodies[i].id, .bits = stored.body_data[i]});
  return {0, std::move(stored.state), std::move(notes)};
}

}  // namespace

Result<Recording> open_snapshot(const std::string& path) {
  RWD_LET(snapshot, read_snapshot(path));
  Header header{.fingerprint = game_fingerprint(),
                .source = Source::Game,
                .ring = true,
                .summed_hashes = true,
                .checked = true,
                .digests_by_age = true};
  header.fingerprint.build = snapshot.stored.build;
  return Recording::of_one_tick(path, std::move(header), keyframe_of(std::move(snapshot.stored)));
}

Report snapshot_info(const std::string& path) {
  RWD_LET(snapshot, read_snapshot(path));
  const State& state = snapshot.stored.state;
  return Facts{{"source", "snapshot"},
               {"bodies", state.bodies.size()},
               {"joints", state.joints.size()},
               {"blob_bytes", snapshot.stored.blob.size()},
               {"bytes", snapshot.bytes},
               {"checksum", hex_text(checksum_of(hash_of(state), as_bytes(snapshot.stored.blob)))},
               {"digest", hex_text(digest_of(state))},
               {"format", snapshot.version}};
}

}  // namespace rwd
