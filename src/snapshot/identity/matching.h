#pragma once

// The steps that give live objects the ids of known ones. Each works on one of Box2D's lists,
// oldest first: the world's bodies, one body's fixtures, or the world's joints. An object starts
// out with `no_match`. One of the two finders proposes ids, and the two rules after them take some
// back.

#include <algorithm>
#include <map>
#include <span>

#include "snapshot/box2d/object_ids.h"
#include "snapshot/identity/identity.h"

namespace rwd {

inline constexpr Id no_match = UINT32_MAX;

/// In the world that the known objects are from: the one that had this address.
template <class T>
class AddressFinder {
 public:
  AddressFinder(const std::vector<Identity<T>>& known, const Register<T>& by_address)
      : known_(known), by_address_(by_address) {}

  Id find(const Identity<T>& live) {
    // In most ticks nothing is created or destroyed, so the next known object is the one.
    const bool is_next = next_ < known_.size() && known_[next_].object == live.object;
    const Identity<T>* known =
        is_next ? &known_[next_]
                : find_id(known_, by_address_.id_of(live.object).value_or(no_match));
    if (known == nullptr || known->forgotten || known->signature != live.signature) return no_match;
    next_ = known - known_.data() + 1;
    return known->id;
  }

 private:
  const std::vector<Identity<T>>& known_;
  const Register<T>& by_address_;
  std::size_t next_ = 0;
};

/// In another world, where addresses mean nothing: the oldest one with this user data that has not
/// been found yet.
template <class T>
class UserDataFinder {
 public:
  void offer(const std::vector<Identity<T>>& known) {
    for (const Identity<T>& identity : known) unfound_.emplace(key_of(identity), identity.id);
  }

  Id find(const Identity<T>& live) {
    const auto [first, last] = unfound_.equal_range(key_of(live));
    return first == last ? no_match : unfound_.extract(first).mapped();
  }

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;

  static Key key_of(const Identity<T>& identity) { return {identity.key(), identity.signature}; }

  std::multimap<Key, Id> unfound_;
};

/// Box2D adds objects at the young end of a list. So all that is younger than a new object is new
/// too, even at a known address. A state needs this, because its ids must rise along each list.
template <class T>
void unmatch_all_after_a_new_one(std::span<Identity<T>> list) {
  auto live = list.begin();
  for (Id least = 0; live != list.end() && live->id != no_match && live->id >= least; ++live)
    least = live->id + 1;
  for (; live != list.end(); ++live) live->id = no_match;
}

/// An object at a known address but with other user data is a new object. For example, a bullet is
/// destroyed, and the next bullet gets its address.
///
/// There is one exception. A new object would be younger than all the old ones. So if a younger
/// object is still there unchanged, this is the old object, and the program has changed its user
/// data. Unless `may_be_swapped`, and that data is another known object's: a restore from a
/// different snapshot has then revived the two at each other's addresses.
template <class T>
void unmatch_other_user_data(std::span<Identity<T>> list, const std::vector<Identity<T>>& known,
                             bool may_be_swapped) {
  Id unchanged_younger = 0;
  for (auto live = list.rbegin(); live != list.rend(); ++live) {
    if (live->id == no_match) continue;
    if (find_id(known, live->id)->key() == live->key()) {
      unchanged_younger = live->id;
    } else if (live->id >= unchanged_younger ||
               (may_be_swapped && std::ranges::count(known, live->key(), &Identity<T>::key) != 0)) {
      live->id = no_match;
    }
  }
}

}  // namespace rwd
