#include "check/recordings/snapshot_file.h"

#include "base/limits.h"
#include "base/text.h"
#include "box2d2/run/recorded_run.h"
#include "box2d2/state/validate.h"
#include "box2d2/tape/fingerprint.h"
#include "file/stored_snapshot.h"
#include "file/stored_state.h"
#include "run/digest.h"

#include "box2d3/run/followed_run.h"
#include "box2d3/state/image_hash.h"
#include "box2d3/state/seen.h"
#include "box2d3/state/validate.h"

namespace rwd {
namespace {

struct SnapshotFile {
  Fingerprint fingerprint;
  Keyframe keyframe;
  std::optional<box2d3::Image> image;
  std::uint32_t version = 0;
  std::uint64_t bytes = 0;
};

Result<> take_box2d2(StoredSnapshot& stored, SnapshotFile& snapshot) {
  RWD_TRY(validate(stored.state, stored.build.polygon_vertices));
  snapshot.fingerprint = game_fingerprint();
  const std::vector<BodyRow>& bodies = stored.state.bodies;
  for (std::size_t i = 0; i < std::min(bodies.size(), stored.body_data.size()); ++i)
    snapshot.keyframe.notes->user_data.push_back({.id = bodies[i].id, .bits = stored.body_data[i]});
  snapshot.keyframe.state = std::move(stored.state);
  return {};
}

Result<> take_box2d3(const box2d3::State& state, SnapshotFile& snapshot) {
  RWD_LET(image, box2d3::validated(state));
  snapshot.fingerprint.box2d = fmt::format("3.1.{}", state.revision);
  snapshot.keyframe.box2d3 = {see(image), hash_of(image)};
  snapshot.image = std::move(image);
  return {};
}

Result<SnapshotFile> parse_snapshot(Bytes bytes) {
  StoredSnapshot stored;
  RWD_LET(version, decode_snapshot(bytes, stored));
  SnapshotFile snapshot{.fingerprint = {},
                        .keyframe = {.notes = Notes{.blob = std::move(stored.blob)}},
                        .image = {},
                        .version = version,
                        .bytes = bytes.size()};
  RWD_TRY(stored.box2d3 ? take_box2d3(*stored.box2d3, snapshot) : take_box2d2(stored, snapshot));
  snapshot.fingerprint.build = stored.build;
  return snapshot;
}

Result<SnapshotFile> read_snapshot(const std::string& path) {
  RWD_LET(file, File::open(path));
  if (file.size() > limits::chunk_bytes) {
    return fail(Reason::Limit, "{}: it is larger than the limit of {} MiB for a snapshot", path,
                limits::chunk_bytes / limits::mebibyte);
  }
  RWD_LET(bytes, file.read_all());
  Result<SnapshotFile> snapshot = parse_snapshot(bytes);
  if (!snapshot) return within(path, snapshot.error());
  return snapshot;
}

}  // namespace

Result<std::unique_ptr<WorldRun>> open_snapshot(const std::string& path) {
  RWD_LET(snapshot, read_snapshot(path));
  Recording recording = Recording::of_one_tick(path,
                                               {.fingerprint = std::move(snapshot.fingerprint),
                                                .source = Source::Game,
                                                .ring = true,
                                                .summed_hashes = true,
                                                .checked = true,
                                                .digests_by_age = true},
                                               std::move(snapshot.keyframe));
  if (snapshot.image) return box2d3::followed_run(std::move(recording), std::move(snapshot.image));
  return recorded_run(std::move(recording), /*is_snapshot=*/true);
}

Report snapshot_info(const std::string& path) {
  RWD_LET(snapshot, read_snapshot(path));
  const StoredState state(snapshot.keyframe);
  const Bytes blob = as_bytes(snapshot.keyframe.notes->blob);
  return Facts{{"source", "snapshot"},
               {"bodies", state.census().bodies},
               {"joints", state.census().joints},
               {"blob_bytes", blob.size()},
               {"bytes", snapshot.bytes},
               {"checksum", hex_text(checksum_of(state.hash(), blob))},
               {"digest", hex_text(state.digest(/*by_age=*/false))},
               {"format", snapshot.version},
               {"engine", label(state.engine())}};
}

}  // namespace rwd
