#include "box2d3/snapshot/sync_test.h"

#include <fmt/format.h>

#include "run/sync_errors.h"

#include "box2d3/state/differences.h"

namespace rwd::box2d3 {
namespace {

std::uintptr_t user_data_in(Bytes rows, const ObjectNote& object) {
  const ObjectType& type = object_types()[object.type];
  return type.user_data_in(&rows[object.slot * type.size]);
}

Difference change_of(const Image& image, const ObjectNote& was, std::uintptr_t user_data) {
  Difference difference{"user_data", {"a", was.user_data}, {"b", user_data}};
  if (was.type == of_joints) {
    difference.joint = id_of(was.slot);
  } else if (was.type == of_shapes) {
    difference.rename({fmt::format("shapes[{}].user_data", id_of(was.slot)),
                       id_of(image.row<Shape>({RWD3_SHAPES}, was.slot).body_slot)});
  } else {
    difference.body = id_of(was.slot);
    difference.user_data = was.user_data;
  }
  return difference;
}

}  // namespace

std::optional<std::uintptr_t> SyncTest::first_user_data(const ObjectNote& object) const {
  const std::span identities = first_time_.rows<Identity>({serials_kind, object.type});
  if (object.slot >= identities.size() || identities[object.slot].bits != object.identity.bits)
    return {};
  return user_data_in(first_time_.bytes({object_types()[object.type].kind}), object);
}

/// `load` may give an object other data than it had, such as a pointer to an entity that it has
/// made anew. So only data that is still the present's counts, and only if an update has changed
/// it.
void SyncTest::loaded() {
  WatchedWorld& watched = history_.watched();
  first_time_ = watched.mirror.image();
  not_put_back_.clear();
  for (ObjectNote kept : history_.last_restored().kept) {
    if (user_data_in(watched.world.array({object_types()[kept.type].kind}), kept) != kept.user_data)
      continue;
    kept.user_data = first_user_data(kept).value();
    not_put_back_.push_back(kept);
  }
}

void SyncTest::recall(Tick tick, WorldHistory::Mark from, WorldHistory::Mark to, Bytes blob,
                      bool follows_load) {
  history_.replay(from, to, first_time_);
  first_blob_.assign(blob.begin(), blob.end());
  for (ObjectNote& was : not_put_back_) {
    const std::uintptr_t is = first_user_data(was).value_or(was.user_data);
    if (user_data_ && !follows_load && is != was.user_data)
      user_data_ = user_data_not_put_back(tick, change_of(first_time_, was, is));
    was.user_data = is;
  }
}

void SyncTest::check_same(Tick tick, const Buffer& blob) {
  if (!others_) return;
  std::optional<Difference> difference =
      first_difference(first_time_, history_.watched().mirror.image());
  if (!difference) difference = blob_difference(first_blob_, blob);
  if (difference) others_ = came_out_differently(tick, *difference);
}

}  // namespace rwd::box2d3
