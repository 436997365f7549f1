#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <rwd/rwd.h>

namespace time_lab {

/// What the entries of history need: a thing is held until the last entry that needs it leaves.
template <class Thing>
class Holds {
 public:
  void add(const rwd::Commit& commit, std::vector<Thing> things) {
    for (const Thing& thing : things) ++counts_[thing];
    by_revision_[commit.revision] = std::move(things);
  }

  /// Returns the things that no other entry holds.
  std::vector<Thing> remove(const rwd::Commit& commit) {
    std::vector<Thing> released;
    for (const Thing& thing : by_revision_[commit.revision]) {
      if (--counts_[thing] > 0) continue;
      counts_.erase(thing);
      released.push_back(thing);
    }
    by_revision_.erase(commit.revision);
    return released;
  }

  /// Each held thing, and how many entries hold it.
  [[nodiscard]] const std::map<Thing, std::size_t>& counts() const { return counts_; }

 private:
  std::map<std::uint64_t, std::vector<Thing>> by_revision_;
  std::map<Thing, std::size_t> counts_;
};

}  // namespace time_lab
