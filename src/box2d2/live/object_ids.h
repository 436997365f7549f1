#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/id.h"
#include "box2d2/state/tables.h"
#include "schema/state.h"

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
    if (indexed_ != by_id_.size() || indexed_ != by_address_.size()) update_index();
    const auto found = std::ranges::lower_bound(by_address_, object, {}, address);
    if (found == by_address_.end() || found->object != object) return std::nullopt;
    return found->id;
  }

  /// It is quickest for the highest id.
  void add(Id id, T* object) {
    auto place = by_id_.end();
    if (!by_id_.empty() && id < by_id_.back().id)
      place = std::ranges::upper_bound(by_id_, id, {}, &Entry::id);
    unindex_from(place - by_id_.begin());
    by_id_.insert(place, {id, object});
  }

  /// Gives it an object for each of `rows`, which are sorted by id and include all that it has.
  /// `create(row)` makes the missing ones, oldest first. It may use `find`.
  template <class Rows, class Create>
  void complete(const Rows& rows, Create create) {
    if (by_id_.size() == rows.size()) return;
    std::size_t kept = by_id_.size();
    by_id_.resize(rows.size());
    for (std::size_t i = rows.size(); i-- > kept;) {
      const bool is_there = kept > 0 && by_id_[kept - 1].id == rows[i].id;
      by_id_[i] = is_there ? by_id_[--kept] : Entry{rows[i].id, nullptr};
    }
    for (std::size_t i = kept; i < rows.size(); ++i) {
      if (by_id_[i].object != nullptr) continue;
      by_id_[i].object = create(rows[i]);
      unindex_from(i);
    }
  }

  /// For filling it anew, front to back, with `keep_first` at the end. Entries that it has in these
  /// places already stay in its index by address.
  void put(std::size_t position, Id id, T* object) {
    if (position < size() && by_id_[position].id == id && by_id_[position].object == object) return;
    keep_first(position);
    by_id_.push_back({id, object});
  }

  void keep_first(std::size_t count) {
    by_id_.resize(count);
    unindex_from(count);
  }

  /// Calls `gone(entry)` in id order, from position `first` on, and forgets those for which it is
  /// true. It may use `find`.
  template <class Gone>
  void remove_if(Gone gone, std::size_t first = 0) {
    const std::ranges::subrange entries(by_id_.begin() + first, by_id_.end());
    for (Entry& entry : entries) {
      if (gone(std::as_const(entry))) entry.object = nullptr;
    }
    unindex_from(std::ranges::find(entries, nullptr, &Entry::object) - by_id_.begin());
    by_id_.erase(std::ranges::remove(entries, nullptr, &Entry::object).begin(), by_id_.end());
  }

 private:
  static const T* address(const Entry& entry) { return entry.object; }

  void unindex_from(std::size_t position) { indexed_ = std::min(indexed_, position); }

  /// What comes and goes is mostly young, so only the young are sorted again.
  void update_index() const {
    const Id first_stale = indexed_ > 0 ? by_id_[indexed_ - 1].id + 1 : 0;
    std::erase_if(by_address_, [&](const Entry& entry) { return entry.id >= first_stale; });
    copy_with_room(std::span(by_id_).subspan(indexed_), unindexed_);
    std::ranges::sort(unindexed_, {}, &Entry::object);
    make_room(by_address_, by_id_.size());
    by_address_.resize(by_id_.size());
    // From the back, so that the merge needs no room of its own.
    auto old_end = by_address_.begin() + indexed_;
    for (std::size_t left = unindexed_.size(); left > 0; --left) {
      const Entry& young = unindexed_[left - 1];
      const auto above =
          std::ranges::upper_bound(by_address_.begin(), old_end, young.object, {}, &Entry::object);
      *(std::move_backward(above, old_end, old_end + left) - 1) = young;
      old_end = above;
    }
    indexed_ = by_id_.size();
  }

  std::vector<Entry> by_id_;
  mutable std::vector<Entry> by_address_;  // Right for the first `indexed_` of those.
  mutable std::size_t indexed_ = 0;
  mutable std::vector<Entry> unindexed_;  // Kept for its memory.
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
