#include "box2d3/snapshot/world_history.h"

#include "base/fail.h"
#include "run/digest.h"

#include "box2d3/snapshot/snapshot_content.h"
#include "box2d3/state/differences.h"

namespace rwd::box2d3 {

WorldHistory::WorldHistory(WorldRef world, const RollbackOptions& options)
    : watched_(world, options.fixed_scenery), allows_workers_(allows_workers(options)) {
  watched_.undo = &past_;
}

Result<> WorldHistory::check_between_steps() const {
  RWD_TRY(watched_.world.check_between_steps());
  if (allows_workers_ || watched_.world.worker_count() == 1) return {};
  return fail(
      Reason::Usage,
      "the world has {} workers, with which Box2D 3.1 can give another result each time. Give "
      "it one, or take the risk with the option allow_workers.",
      watched_.world.worker_count());
}

Result<WorldHistory::Mark> WorldHistory::save() {
  RWD_TRY(watched_.look());
  return now();
}

void WorldHistory::restore(Mark mark, Future future, Changes& changes) {
  if (future == Future::Kept) {
    go_to(mark);
  } else {
    forget_future();
    rewind_mirror(mark);
  }
  watched_.mirror.write(restored_);
  watched_.restores_seen = watched_.tag().restores;
  list_changes(restored_, watched_.world.handle(), watched_.world.handle(), changes);
}

void WorldHistory::rewind_mirror(Mark mark) {
  while (past_.end() > mark.identities) watched_.mirror.go_by(past_, nullptr);
  watched_.state_number = mark.state;
}

/// The look tells the mirror where the world is, and so what a restore has to write.
void WorldHistory::leave_unsaved_world(Mark mark) {
  static_cast<void>(watched_.look(Mirror::Scope::Everything));
  rewind_mirror(mark);
}

void WorldHistory::go_to(Mark mark) {
  while (past_.end() > mark.identities) watched_.mirror.go_by(past_, &future_);
  while (past_.end() < mark.identities) watched_.mirror.go_by(future_, &past_);
  watched_.state_number = mark.state;
}

std::uint64_t WorldHistory::checksum(Mark mark, Bytes blob) {
  return visit(mark, [&](const Image&) { return checksum_of(watched_.mirror.hash(), blob); });
}

std::uint64_t WorldHistory::digest(Mark mark) {
  return visit(mark, [](const Image& image) { return digest_of(image); });
}

Snapshot WorldHistory::snapshot(Mark mark, const Buffer& blob, FloatMode float_mode) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  content.image = visit(mark, std::identity());
  content.blob = blob;
  content.float_mode = float_mode;
  content.world = watched_.tag().serial;
  content.origin = watched_.world.handle();
  return snapshot;
}

std::optional<Difference> WorldHistory::difference(Mark a, const Buffer& blob_a, Mark b,
                                                   const Buffer& blob_b) {
  const Image first = visit(a, std::identity());
  const std::optional<Difference> found = visit(b, [&](const Image& second) {
    const std::optional<Difference> in_state = first_difference(first, second);
    return in_state ? in_state : label_difference(first, second, /*with_user_data=*/false);
  });
  return found ? found : blob_difference(blob_a, blob_b);
}

void WorldHistory::replay(Mark from, Mark to, Image& copy) {
  for (std::uint64_t left = to.identities - from.identities; left > 0; --left)
    future_.pop(copy, nullptr, [](const ByteSplice&) {});
}

}  // namespace rwd::box2d3
