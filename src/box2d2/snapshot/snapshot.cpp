#include "base/fail.h"
#include "box2d2/identity/tracker.h"
#include "box2d2/live/between_steps.h"
#include "box2d2/live/capture.h"
#include "box2d2/live/world_tag.h"
#include "box2d2/snapshot/snapshot_content.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/state_hash.h"
#include "run/float_mode.h"
#include "run/sync_errors.h"
#include "rwd/capture.h"
#include "rwd/rollback.h"

namespace rwd {
namespace {

/// It shifts the ids of all younger bodies, so nothing else can be compared.
std::optional<Difference> extra_body(const SavedWorld& a, const SavedWorld& b) {
  if (a.state.bodies.size() == b.state.bodies.size()) return {};
  const bool in_a = a.state.bodies.size() > b.state.bodies.size();
  const std::vector pairs = pair_by_age(poses_of(a.state), poses_of(b.state));
  const auto shifted =
      std::ranges::find_if(pairs, [](auto ids) { return ids.first != ids.second; });
  const Identity<b2Body>& body = (in_a ? a : b).identities.bodies[shifted - pairs.begin()];
  return Difference{.field = "exists",
                    .a = {"a", in_a},
                    .b = {"b", !in_a},
                    .body = body.id,
                    .user_data = body.word()};
}

/// An earlier snapshot of another world has left copies of its objects here. If their user data has
/// changed there since, a copy that was kept would stand for the wrong entity.
Keep choose_what_to_keep(b2World& world, const SnapshotContent& content) {
  if (content.world == numbered_world(world)) return Keep::All;
  const bool is_again = std::exchange(tag_of(world).last_guest, content.serial) == content.serial;
  return is_again ? Keep::All : Keep::IfUserDataIsEqual;
}

Result<> capture_into(SnapshotContent& content, b2World& world, Bytes blob) {
  RWD_TRY(check_between_steps(world));
  RWD_TRY(check_no_edit_half_done(world));
  Tracker tracker;
  tracker.identify(world);
  RWD_TRY(capture_state(world, tracker.ids(), content.state));
  content.blob.assign(blob.begin(), blob.end());
  content.identities = tracker.identities();
  content.world = numbered_world(world);
  content.float_mode = current_float_mode();
  return {};
}

}  // namespace

std::uint64_t SnapshotContent::checksum() const { return checksum_of(hash_of(state), blob); }
std::uint64_t SnapshotContent::digest() const { return digest_of(state); }

// NOLINTBEGIN(readability-convert-member-functions-to-static)
void Snapshot::forget(const b2Body* body) { forget_object(body); }
void Snapshot::forget(const b2Fixture* fixture) { forget_object(fixture); }
void Snapshot::forget(const b2Joint* joint) { forget_object(joint); }
void Rollback::forget(const b2Body* body) { forget_object(body); }
void Rollback::forget(const b2Fixture* fixture) { forget_object(fixture); }
void Rollback::forget(const b2Joint* joint) { forget_object(joint); }
// NOLINTEND(readability-convert-member-functions-to-static)

Snapshot capture(b2World& world, Bytes blob) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  if (const Result<> captured = capture_into(content, world, blob); !captured)
    content.error = captured.error();
  return snapshot;
}

Result<Changes> restore(b2World& world, const Snapshot& snapshot) {
  if (!snapshot) return snapshot.error();
  const SnapshotContent& content = SnapshotContent::of(snapshot);
  if (content.float_mode) RWD_TRY(check_float_mode(*content.float_mode));
  RWD_TRY(check_between_steps(world));
  RWD_TRY(check_no_edit_half_done(world));
  ObjectIds ids;
  Changes changes;
  Restorer().restore(world, content.state, content.identities, choose_what_to_keep(world, content),
                     ids, changes);
  return changes;
}

Result<> compare(const Snapshot& a, const Snapshot& b) {
  if (!a || !b) return (a ? b : a).error();
  std::optional<Difference> difference = extra_body(SnapshotContent::of(a), SnapshotContent::of(b));
  if (!difference) difference = first_difference(SnapshotContent::of(a), SnapshotContent::of(b));
  return as_verdict(difference);
}

}  // namespace rwd
