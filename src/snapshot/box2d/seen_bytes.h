#pragma once

#include "snapshot/base/delta.h"
#include "snapshot/base/raw_copy.h"
#include "snapshot/state/tables.h"

namespace rwd {

/// For each row of a table, the bytes that its object had when the row was made. No object is all
/// zeros, so those stand for unknown bytes.
template <class Object>
class SeenBytes {
 public:
  void resize(std::size_t count) {
    make_room(copies_, count);
    copies_.resize(count);
  }

  [[nodiscard]] bool has(std::size_t row, const Object& object) const {
    return copies_[row].equals(object);
  }

  void take(std::size_t row, const Object& object) { copies_[row].take(object); }
  void forget_all() { copies_.clear(); }

  void forget(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
      if (run.row >= copies_.size()) return;
      if (!run.in_place) return copies_.resize(run.row);
      const std::size_t count = std::min<std::size_t>(run.removed, copies_.size() - run.row);
      std::memset(&copies_[run.row], 0, count * sizeof(RawCopy<Object>));
    }
  }

 private:
  std::vector<RawCopy<Object>> copies_;
};

}  // namespace rwd
