#pragma once

#include "box2d2/identity/serial_index.h"
#include "box2d2/live/foreground.h"
#include "box2d2/live/object_ids.h"
#include "rwd/capture.h"

namespace rwd {

/// Which of a world's objects a restore keeps, of those that have a saved object's serial.
enum class Keep : bool { All, IfUserDataIsEqual };

/// Restores a game's world, in which only the serials say which object is which. It keeps its
/// memory from one restore to the next.
class Restorer {
 public:
  /// `saved` are the identities of the state. An object that is kept keeps its user data, and one
  /// that is revived gets the saved one. `ids` and `changes` are replaced.
  void restore(b2World& world, const State& state, const Identities& saved, Keep keep,
               ObjectIds& ids, Changes& changes);

  /// The same by `restore_young`, for a world whose objects `ids` lists.
  void restore_young(b2World& world, const State& state, const Identities& saved, Unmoved old,
                     const Part& part, ObjectIds& ids, Changes& changes);

 private:
  template <class T>
  struct Kind {
    void add_list(T* newest, const T* end = nullptr);
    void match(const auto& rows, const std::vector<Identity<T>>& saved, Keep keep, Id next_id,
               const ObjectIds& ids, Register<T>& objects, ObjectChanges<T>& changes);
    void settle(const std::vector<Identity<T>>& saved, const Register<T>& objects,
                ObjectChanges<T>& changes);

    std::size_t first = 0;  ///< The older ones stay as they are.
    std::vector<T*> live;   ///< Oldest first. After `match`, only those that have to go.
    std::vector<T*> kept;   ///< For each saved object from `first` on, or null.
    SerialIndex<T> index;
  };

  void match_bodies(b2World& world, const State& state, const Identities& saved, Keep keep,
                    Unmoved old, ObjectIds& ids, Changes& changes);

  Kind<b2Body> bodies_;
  Kind<b2Fixture> fixtures_;
  Kind<b2Joint> joints_;
};

/// Keeps the memory.
void clear(Changes& changes);

}  // namespace rwd
