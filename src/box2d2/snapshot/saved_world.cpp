#include "box2d2/snapshot/saved_world.h"

#include "box2d2/snapshot/snapshot_content.h"
#include "box2d2/state/renumber.h"

namespace rwd {
namespace {

template <class T>
void carry_over(const std::vector<Identity<T>>& from, const std::vector<Id>& new_ids,
                std::vector<Identity<T>>& to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    to[new_ids[i]].serial = from[i].serial;
    to[new_ids[i]].object = from[i].object;
    to[new_ids[i]].data = from[i].data;
  }
}

}  // namespace

std::optional<Difference> first_difference(const SavedWorld& a, const SavedWorld& b) {
  std::optional<Difference> difference = first_difference(a.state, b.state);
  if (!difference) return blob_difference(a.blob, b.blob);
  for (const SavedWorld* side : {&b, &a}) {
    if (const auto* body =
            difference->body ? find_id(side->identities.bodies, *difference->body) : nullptr)
      difference->user_data = body->word();
  }
  return difference;
}

SavedWorld in_list_order(const SavedWorld& saved) {
  Renumbering ids;
  ids.set_to_list_order(saved.state);
  SavedWorld result{{}, {}, saved.blob};
  ids.apply(saved.state, result.state);
  result.identities = new_identities(result.state);
  carry_over(saved.identities.bodies, ids.bodies, result.identities.bodies);
  carry_over(saved.identities.fixtures, ids.fixtures, result.identities.fixtures);
  carry_over(saved.identities.joints, ids.joints, result.identities.joints);
  return result;
}

std::optional<Difference> difference_beyond_ids(const SavedWorld& a, const SavedWorld& b) {
  return first_difference(in_list_order(a), in_list_order(b)) ? first_difference(a, b)
                                                              : std::nullopt;
}

Snapshot snapshot_of(const SavedWorld& saved, Serial world, std::optional<FloatMode> float_mode) {
  Snapshot snapshot;
  SnapshotContent& content = SnapshotContent::start(snapshot);
  static_cast<SavedWorld&>(content) = in_list_order(saved);
  content.world = world;
  content.float_mode = float_mode;
  return snapshot;
}

Snapshot snapshot_of(Error error) {
  Snapshot snapshot;
  SnapshotContent::start(snapshot).error = std::move(error);
  return snapshot;
}

}  // namespace rwd
