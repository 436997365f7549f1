#include "rwd/embed/snapshot.h"

#include <mutex>

#include "record/format/framing.h"
#include "rwd/schema/snapshot.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/never_destroyed.h"
#include "snapshot/box2d/float_mode.h"
#include "snapshot/identity/changes.h"
#include "snapshot/identity/world_tag.h"
#include "snapshot/state/digest.h"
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

/// Where a snapshot's objects now are in the world that it came from. A restore into that world
/// updates it, so that the next one knows what was revived. This is all that a restore changes in
/// a snapshot, and the lock lets another thread copy the snapshot meanwhile.
class Whereabouts {
 public:
  Whereabouts() = default;
  Whereabouts(const Whereabouts& other) : latest_(other.latest()) {}

  /// Nothing, until a restore has moved or a `forget` has dropped an object.
  [[nodiscard]] std::optional<Identities> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

  template <class Change>
  void update(const Identities& captured, Change change) {
    const std::scoped_lock lock(mutex_);
    change(latest_ ? *latest_ : latest_.emplace(captured));
  }

 private:
  mutable std::mutex mutex_;
  std::optional<Identities> latest_;
};

template <class T>
void follow_addresses(std::vector<Identity<T>>& stored, const std::vector<Identity<T>>& live) {
  for (std::size_t i = 0; i < stored.size(); ++i) {
    stored[i].object = live[i].object;
    stored[i].forgotten = false;
  }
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

struct Snapshot::Content {
  std::optional<Error> error;
  State state;
  Buffer blob;
  Identities identities;
  std::optional<FloatMode> float_mode;  // Not known from bytes.
  WorldIdentity world;                  // Whose addresses the identities hold.
  mutable Whereabouts whereabouts;

  template <class T>
  void forget(std::vector<Identity<T>> Identities::* kind, const T* object) {
    whereabouts.update(identities, [&](Identities& known) { forget_object(known.*kind, object); });
  }
};

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : content_(other.content_ ? std::make_unique<Content>(*other.content_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(Snapshot other) noexcept {
  content_ = std::move(other.content_);
  return *this;
}

Snapshot::operator bool() const { return content_ && !content_->error; }

const Error& Snapshot::error() const {
  static const Error& empty = never_destroyed(
      fail(Reason::Usage, "the snapshot is empty. Assign it the result of capture or from_bytes."));
  return content_ ? content_->error.value() : empty;
}

Bytes Snapshot::blob() const { return *this ? content_->blob : Bytes(); }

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

Snapshot capture(b2World& world, Bytes blob) {
  Snapshot snapshot;
  Snapshot::Content& content = *(snapshot.content_ = std::make_unique<Snapshot::Content>());
  Tracker tracker(TrackFor::Snapshot);
  if (const Result<> captured = tracker.capture(world, content.state); !captured)
    content.error = captured.error();
  content.blob.assign(blob.begin(), blob.end());
  content.identities = std::move(tracker.identities());
  content.world = identify(world);
  content.float_mode = current_float_mode();
  return snapshot;
}

Result<Changes> restore(b2World& world, const Snapshot& snapshot) {
  if (!snapshot) return snapshot.error();
  const Snapshot::Content& content = *snapshot.content_;
  if (content.float_mode) RWD_TRY(check_float_mode(*content.float_mode));
  const bool same_world = content.world == identify(world);
  const std::optional<Identities> latest = same_world ? content.whereabouts.latest() : std::nullopt;
  const Identities& known = latest ? *latest : content.identities;
  Tracker tracker(same_world ? TrackFor::Snapshot : TrackFor::ForeignSnapshot, known,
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

}  // namespace rwd
