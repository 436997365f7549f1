#include "snapshot/identity/changes.h"

namespace rwd {
namespace {

template <class T>
bool is_among(const Identity<T>& identity, const std::vector<Identity<T>>& others) {
  const Identity<T>* other = find_id(others, identity.id);
  return other != nullptr && other->object == identity.object;
}

template <class T>
void list_kind(const std::vector<Identity<T>>& before, const std::vector<Identity<T>>& now,
               const std::vector<Identity<T>>& then, ObjectChanges<T>& changes) {
  for (const Identity<T>& identity : before) {
    if (!is_among(identity, now)) changes.destroyed.push_back({identity.object, identity.word()});
  }
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (!is_among(now[i], before))
      changes.revived.push_back({now[i].object, then[i].object, now[i].word()});
  }
}

}  // namespace

void clear(Changes& changes) {
  const auto clear_all = [](auto&... kinds) {
    ((kinds.destroyed.clear(), kinds.revived.clear()), ...);
  };
  clear_all(changes.bodies, changes.fixtures, changes.joints);
}

void list_changes(const Tracker& tracker, const Identities& then, Changes& changes) {
  const Identities& before = tracker.before_restore();
  const Identities& now = tracker.identities();
  list_kind(before.bodies, now.bodies, then.bodies, changes.bodies);
  list_kind(before.fixtures, now.fixtures, then.fixtures, changes.fixtures);
  list_kind(before.joints, now.joints, then.joints, changes.joints);
}

}  // namespace rwd
