#include "box2d2/identity/restorer.h"

#include "box2d2/identity/serial.h"
#include "box2d2/identity/side_notes.h"
#include "box2d2/live/access.h"
#include "box2d2/live/reconcile.h"
#include "box2d2/live/restore.h"
#include "box2d2/live/world_tag.h"

namespace rwd {

template <class T>
void Restorer::Kind<T>::add_list(T* newest, const T* end) {
  const std::size_t start = live.size();
  for (T* object = newest; object != end; object = object->GetNext()) live.push_back(object);
  std::ranges::reverse(std::span(live).subspan(start));
}

/// Gives each live object the id of the saved one that it is, or else an id that the state lacks.
template <class T>
void Restorer::Kind<T>::match(const auto& rows, const std::vector<Identity<T>>& saved, Keep keep,
                              Id next_id, const ObjectIds& ids, Register<T>& objects,
                              ObjectChanges<T>& changes) {
  make_room(kept, saved.size());
  kept.assign(saved.size() - first, nullptr);
  index.start(std::span(saved).subspan(first));
  std::size_t going = 0;
  for (T* const object : live) {
    const UserData<T>& data = access::m_userData(*object);
    const Serial serial = serial_of(*object);
    const std::size_t row = serial != 0 ? index.find(serial) : no_row;
    if (row != no_row && kept[row] == nullptr && can_become(*object, rows[first + row], ids) &&
        (keep == Keep::All || user_data::are_equal(data, saved[first + row].data))) {
      kept[row] = object;
    } else {
      live[going++] = object;
      changes.destroyed.push_back({object, static_cast<std::uintptr_t>(user_data::to_word(data))});
    }
  }
  live.resize(going);

  std::size_t position = first;
  for (std::size_t row = 0; row < kept.size(); ++row)
    if (kept[row] != nullptr) objects.put(position++, saved[first + row].id, kept[row]);
  for (T* const object : live) objects.put(position++, next_id++, object);
  objects.keep_first(position);
}

template <class T>
void Restorer::Kind<T>::settle(const std::vector<Identity<T>>& saved, const Register<T>& objects,
                               ObjectChanges<T>& changes) {
  for (std::size_t row = first; row < saved.size(); ++row) {
    T& object = *objects.entries()[row].object;
    set_serial(object, saved[row].serial);
    if (kept[row - first] != nullptr) continue;
    access::m_userData(object) = saved[row].data;
    changes.revived.push_back({&object, saved[row].object, saved[row].word()});
  }
}

/// Matches the young bodies and their fixtures.
void Restorer::match_bodies(b2World& world, const State& state, const Identities& saved, Keep keep,
                            Unmoved old, ObjectIds& ids, Changes& changes) {
  clear(changes);
  bodies_.first = old.bodies;
  fixtures_.first = old.fixtures;
  bodies_.live.clear();
  fixtures_.live.clear();
  bodies_.add_list(world.GetBodyList(),
                   old.bodies > 0 ? ids.bodies.entries()[old.bodies - 1].object : nullptr);
  for (b2Body* body : bodies_.live) fixtures_.add_list(body->GetFixtureList());
  const NextIds& next = state.world.next_ids;
  bodies_.match(state.bodies, saved.bodies, keep, next.body, ids, ids.bodies, changes.bodies);
  fixtures_.match(state.fixtures, saved.fixtures, keep, next.fixture, ids, ids.fixtures,
                  changes.fixtures);
}

void Restorer::restore_young(b2World& world, const State& state, const Identities& saved,
                             Unmoved old, const Part& part, ObjectIds& ids, Changes& changes) {
  match_bodies(world, state, saved, Keep::All, old, ids, changes);
  rwd::restore_young(world, ids, state, old, part);
  bodies_.settle(saved.bodies, ids.bodies, changes.bodies);
  fixtures_.settle(saved.fixtures, ids.fixtures, changes.fixtures);
  note_restore(world);
}

void Restorer::restore(b2World& world, const State& state, const Identities& saved, Keep keep,
                       ObjectIds& ids, Changes& changes) {
  number_joints(world);
  match_bodies(world, state, saved, keep, {}, ids, changes);
  joints_.live.clear();
  joints_.add_list(world.GetJointList());
  joints_.match(state.joints, saved.joints, keep, state.world.next_ids.joint, ids, ids.joints,
                changes.joints);

  restore_state(world, ids, state);

  // A revived object's note at its old address must not give its serial to another.
  void_side_notes(world);
  bodies_.settle(saved.bodies, ids.bodies, changes.bodies);
  fixtures_.settle(saved.fixtures, ids.fixtures, changes.fixtures);
  joints_.settle(saved.joints, ids.joints, changes.joints);
  number_joints(world);
  note_restore(world);
}

void clear(Changes& changes) {
  const auto clear_all = [](auto&... kinds) {
    ((kinds.destroyed.clear(), kinds.revived.clear()), ...);
  };
  clear_all(changes.bodies, changes.fixtures, changes.joints);
}

}  // namespace rwd
