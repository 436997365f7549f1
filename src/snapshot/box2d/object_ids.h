#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "schema/state.h"
#include "snapshot/base/id.h"

class b2Body;
class b2Fixture;
class b2Joint;

namespace rwd {

/// The live objects of one kind, by id and by address.
template <class T>
class Register {
 public:
  struct Entry {
    Id id = 0;
    T* object = nullptr;
  };

  /// In id order.
  [[nodiscard]] std::span<const Entry> entries() const { return by_id_; }
  [[nodiscard]] std::size_t size() const { return by_id_.size(); }

  [[nodiscard]] T* find(Id id) const {
    const Entry* entry = find_id(by_id_, id);
    return entry != nullptr ? entry->object : nullptr;
  }

  /// Does not look at the object, which may be gone.
  [[nodiscard]] std::optional<Id> id_of(const T* object) const {
    if (by_address_.empty()) {
      by_address_ = by_id_;
      std::ranges::sort(by_address_, {}, &Entry::object);
    }
    const auto found = std::ranges::lower_bound(by_address_, object, {}, address);
    if (found == by_address_.end() || found->object != object) return std::nullopt;
    return found->id;
  }

  void add(Id id, T* object) {
    if (by_id_.empty() || by_id_.back().id < id) {
      by_id_.push_back({id, object});
    } else {
      by_id_.insert(std::ranges::upper_bound(by_id_, id, {}, &Entry::id), {id, object});
    }
    by_address_.clear();
  }

  /// Gives it an object for each of `rows`, which are sorted by id and include all that it has.
  /// `create(row)` makes the missing ones, oldest first. It may use `find`.
  template <class Rows, class Create>
  void complete(const Rows& rows, Create create) {
    if (by_id_.size() == rows.size()) return;
    std::size_t kept = by_id_.size();
    by_id_.resize(rows.size());
    for (std::size_t i = rows.size(); i-- > 0;) {
      const bool is_there = kept > 0 && by_id_[kept - 1].id == rows[i].id;
      by_id_[i] = is_there ? by_id_[--kept] : Entry{rows[i].id, nullptr};
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
      if (by_id_[i].object == nullptr) by_id_[i].object = create(rows[i]);
    by_address_.clear();
  }

  void clear() {
    by_id_.clear();
    by_address_.clear();
  }

  /// Calls `gone(entry)` in id order, and forgets those for which it is true. It may use `find`.
  template <class Gone>
  void remove_if(Gone gone) {
    for (Entry& entry : by_id_) {
      if (gone(std::as_const(entry))) entry.object = nullptr;
    }
    if (std::erase_if(by_id_, [](const Entry& entry) { return entry.object == nullptr; }) != 0) {
      by_address_.clear();
    }
  }

 private:
  static const T* address(const Entry& entry) { return entry.object; }

  std::vector<Entry> by_id_;
  mutable std::vector<Entry> by_address_;  // Sorted on first use after a change.
};

/// Finds the ids of the bodies of one fixture after another. Most are on the body of the last, on
/// the next or on the newest.
class OwnerFinder {
 public:
  explicit OwnerFinder(const Register<b2Body>& bodies) : bodies_(bodies) {}

  Id id_of(const b2Body* body) {
    const std::span entries = bodies_.entries();
    if (entries.back().object == body) return entries.back().id;
    if (entries[last_].object != body && last_ + 1 < entries.size()) ++last_;
    if (entries[last_].object != body)
      last_ = position_near(entries, bodies_.id_of(body).value(), last_);
    return entries[last_].id;
  }

 private:
  const Register<b2Body>& bodies_;
  std::size_t last_ = 0;
};

/// Which object of a world has which id. Box2D reuses an address at once, so whoever creates and
/// destroys keeps this beside the world. Ids rise in the order of Box2D's lists, oldest first.
struct ObjectIds {
  Register<b2Body> bodies;
  Register<b2Fixture> fixtures;
  Register<b2Joint> joints;
  NextIds next_ids;
};

}  // namespace rwd
