#pragma once

#include "box2d2/identity/identity.h"
#include "box2d2/state/tables.h"

namespace rwd {

/// Finds identities by their serials, quickest in their own order.
template <class T>
class SerialIndex {
 public:
  /// They must stay as they are while it is used.
  void start(std::span<const Identity<T>> known) {
    known_ = known;
    next_ = 0;
    by_serial_.clear();
  }

  /// Their position, or `no_row`.
  [[nodiscard]] std::size_t find(Serial serial) {
    if (next_ < known_.size() && known_[next_].serial == serial) return next_++;
    if (by_serial_.empty()) sort();
    const auto found = std::ranges::lower_bound(by_serial_, serial, {}, &Entry::first);
    if (found == by_serial_.end() || found->first != serial) return no_row;
    next_ = found->second + 1;
    return found->second;
  }

 private:
  using Entry = std::pair<Serial, std::size_t>;

  void sort() {
    make_room(by_serial_, known_.size());
    for (const Identity<T>& identity : known_)
      by_serial_.emplace_back(identity.serial, by_serial_.size());
    if (!std::ranges::is_sorted(by_serial_)) std::ranges::sort(by_serial_);
  }

  std::span<const Identity<T>> known_;
  std::size_t next_ = 0;
  std::vector<Entry> by_serial_;
};

}  // namespace rwd
