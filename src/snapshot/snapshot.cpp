#include "rwd/embed/snapshot.h"

#include "snapshot/base/fail.h"
#include "snapshot/base/never_destroyed.h"
#include "snapshot/box2d/capture.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/box2d/linked_build.h"
#include "snapshot/identity/changes.h"
#include "snapshot/snapshot_content.h"
#include "snapshot/state/digest.h"
#include "snapshot/state/state_hash.h"

namespace rwd {
namespace {

template <class T>
void follow_addresses(std::vector<Identity<T>>& stored, const std::vector<Identity<T>>& live) {
  for (std::size_t i = 0; i < stored.size(); ++i) {
    stored[i].object = live[i].object;
    stored[i].forgotten = false;
  }
}

/// It shifts the ids of all younger bodies, so nothing else can be compared.
std::optional<Difference> extra_body(const SavedWorld& a, const SavedWorld& b) {
  if (a.state.bodies.size() == b.state.bodies.size()) return {};
  const bool in_a = a.state.bodies.size() > b.state.bodies.size();
  const std::vector pairs = pair_by_age(a.state.bodies, b.state.bodies);
  const auto shifted =
      std::ranges::find_if(pairs, [](auto ids) { return ids.first != ids.second; });
  const Identity<b2Body>& body = (in_a ? a : b).identities.bodies[shifted - pairs.begin()];
  return Difference{.field = "exists",
                    .a = {"a", in_a},
                    .b = {"b", !in_a},
                    .body = body.id,
                    .user_data = body.word()};
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : content_(other.content_ ? std::make_unique<SnapshotContent>(*other.content_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(Snapshot other) noexcept {
  content_ = std::move(other.content_);
  return *this;
}

Snapshot::operator bool() const { return content_ && !content_->error; }

const Error& Snapshot::error() const {
  static const Error& empty = *never_destroyed(
      fail(Reason::Usage, "the snapshot is empty. Assign it the result of capture or from_bytes."));
  return content_ ? content_->error.value() : empty;
}

Bytes Snapshot::blob() const { return *this ? content_->blob : Bytes(); }

std::uint64_t Snapshot::checksum() const {
  return *this ? checksum_of(hash_of(content_->state), content_->blob) : 0;
}

std::uint64_t Snapshot::digest() const { return *this ? digest_of(content_->state) : 0; }

void Snapshot::forget(const b2Body* body) {
  if (*this) content_->forget(&Identities::bodies, body);
}

void Snapshot::forget(const b2Fixture* fixture) {
  if (*this) content_->forget(&Identities::fixtures, fixture);
}

void Snapshot::forget(const b2Joint* joint) {
  if (*this) content_->forget(&Identities::joints, joint);
}

Snapshot capture(b2World& world, Bytes blob) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  Tracker tracker(recognition::snapshot);
  Result<> captured = tracker.identify(world);
  if (captured) captured = capture_state(world, tracker.ids(), content.state);
  if (!captured) {
    content.error = captured.error();
    return snapshot;
  }
  content.blob.assign(blob.begin(), blob.end());
  content.identities = tracker.identities();
  content.world = identify(world);
  content.float_mode = current_float_mode();
  return snapshot;
}

Result<Changes> restore(b2World& world, const Snapshot& snapshot) {
  if (!snapshot) return snapshot.error();
  const SnapshotContent& content = SnapshotContent::of(snapshot);
  if (content.float_mode) RWD_TRY(check_float_mode(*content.float_mode));
  RWD_TRY(check_linked_box2d());
  const bool same_world = content.world == identify(world);
  const std::optional<Identities> latest = same_world ? content.whereabouts.latest() : std::nullopt;
  const Identities& known = latest ? *latest : content.identities;
  Tracker tracker(same_world ? recognition::snapshot : recognition::foreign_snapshot, known,
                  content.state.world.next_ids);
  RWD_TRY(tracker.restore(world, content.state, known));
  Changes changes;
  list_changes(tracker, known, changes);
  const bool revived = !changes.bodies.revived.empty() || !changes.fixtures.revived.empty() ||
                       !changes.joints.revived.empty();
  if (same_world && revived) {
    content.whereabouts.update(content.identities, [&](Identities& stored) {
      follow_addresses(stored.bodies, tracker.identities().bodies);
      follow_addresses(stored.fixtures, tracker.identities().fixtures);
      follow_addresses(stored.joints, tracker.identities().joints);
    });
  }
  return changes;
}

Result<> compare(const Snapshot& a, const Snapshot& b) {
  if (!a || !b) return (a ? b : a).error();
  std::optional<Difference> difference = extra_body(SnapshotContent::of(a), SnapshotContent::of(b));
  if (!difference) difference = first_difference(SnapshotContent::of(a), SnapshotContent::of(b));
  if (!difference) return {};
  return with_facts(fail(Reason::Diverged, "the snapshots differ in {}.", difference->text()),
                    difference->facts());
}

}  // namespace rwd
