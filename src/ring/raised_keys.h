#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "rwd/result.h"

namespace rwd {

/// The keys that each tick has raised, in any of its updates.
class RaisedKeys {
 public:
  /// False if the tick has raised it before, or is so old that it may have.
  bool raise(Tick tick, std::uint64_t key) {
    if (tick < first_known_) return false;
    const Entry entry{tick, key};
    const auto place = std::ranges::lower_bound(entries_, entry);
    if (place != entries_.end() && *place == entry) return false;
    entries_.insert(place, entry);
    return true;
  }

  void forget_before(Tick tick) {
    first_known_ = std::max(first_known_, tick);
    // In halves, so that a long window is not moved in every tick.
    if (!entries_.empty() && entries_[entries_.size() / 2].first < first_known_)
      entries_.erase(entries_.begin(), first_of(first_known_));
  }

  /// The later ticks will be new ones.
  void start_anew_after(Tick tick) {
    entries_.erase(first_of(tick + 1), entries_.end());
    first_known_ = std::min(first_known_, tick + 1);
  }

 private:
  using Entry = std::pair<Tick, std::uint64_t>;

  std::vector<Entry>::iterator first_of(Tick tick) {
    return std::ranges::lower_bound(entries_, tick, {}, &Entry::first);
  }

  std::vector<Entry> entries_;  // In order.
  Tick first_known_ = INT64_MIN;
};

}  // namespace rwd
