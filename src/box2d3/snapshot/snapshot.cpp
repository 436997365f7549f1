#include "base/fail.h"
#include "run/digest.h"
#include "run/float_mode.h"
#include "run/sync_errors.h"

#include "box2d3/live/live_world.h"
#include "box2d3/snapshot/handles.h"
#include "box2d3/snapshot/snapshot_content.h"
#include "box2d3/state/differences.h"
#include "box2d3/state/image_hash.h"

namespace rwd {
namespace {

/// An earlier snapshot of another world has left copies of its objects here. If their user data has
/// changed there since, a copy that was kept would stand for the wrong entity.
box2d3::Keep choose_what_to_keep(box2d3::WorldTag& tag, const SnapshotContent& content) {
  const bool keeps_all = content.world == tag.serial ||
                         std::exchange(tag.last_guest, content.serial) == content.serial;
  return keeps_all ? box2d3::Keep::All : box2d3::Keep::IfUserDataIsEqual;
}

}  // namespace

std::uint64_t SnapshotContent::checksum() const { return checksum_of(hash_of(image), blob); }
std::uint64_t SnapshotContent::digest() const { return digest_of(image); }

Snapshot capture(WorldRef world, Bytes blob) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  box2d3::LiveWorld live(box2d3::handle_of(world));
  if (const Result<> ready = live.check_between_steps(); !ready) {
    content.error = ready.error();
    return snapshot;
  }
  content.image = live.capture();
  content.blob.assign(blob.begin(), blob.end());
  content.float_mode = current_float_mode();
  content.world = live.tag().serial;
  content.origin = live.handle();
  return snapshot;
}

Result<Changes> restore(WorldRef world, const Snapshot& snapshot) {
  if (!snapshot) return snapshot.error();
  const SnapshotContent& content = SnapshotContent::of(snapshot);
  if (content.float_mode) RWD_TRY(check_float_mode(*content.float_mode));
  box2d3::LiveWorld live(box2d3::handle_of(world));
  RWD_TRY(live.check_between_steps());
  live.identify();
  box2d3::Restored restored;
  live.write_all(content.image, choose_what_to_keep(live.tag(), content), restored);
  Changes changes;
  list_changes(restored, live.handle(), content.origin, changes);
  return changes;
}

Result<> compare(const Snapshot& a, const Snapshot& b) {
  if (!a || !b) return (a ? b : a).error();
  const SnapshotContent& ours = SnapshotContent::of(a);
  const SnapshotContent& theirs = SnapshotContent::of(b);
  const std::optional<Difference> difference = first_difference(ours.image, theirs.image);
  return as_verdict(difference ? difference : blob_difference(ours.blob, theirs.blob));
}

}  // namespace rwd
