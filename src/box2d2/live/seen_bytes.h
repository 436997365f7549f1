#pragma once

#include "base/delta.h"
#include "base/raw_copy.h"
#include "box2d2/state/tables.h"

namespace rwd {

/// For each row of a table, the bytes that its object had when the row was made, if they are known.
template <class Object>
class SeenBytes {
 public:
  void resize(std::size_t count) {
    make_room(is_known_, count);
    is_known_.resize(count);
    make_room(copies_, count);
    if (count > copies_.size()) copies_.resize(count);
  }

  [[nodiscard]] bool has(std::size_t row, const Object& object) const {
    return is_known_[row] != 0 && copies_[row].equals(object);
  }

  /// For objects that lie side by side: calls `visit(row)` for each that it does not have.
  void for_each_other(std::span<const Object> objects, auto visit) const {
    // The C library compares a block with wider registers than this code may assume.
    constexpr std::size_t block = 16;
    for (std::size_t first = 0; first < objects.size(); first += block) {
      const std::size_t count = std::min(block, objects.size() - first);
      if (std::memchr(&is_known_[first], 0, count) == nullptr &&
          std::memcmp(&copies_[first], static_cast<const void*>(&objects[first]),
                      count * sizeof(Object)) == 0)
        continue;
      for (std::size_t row = first; row < first + count; ++row)
        if (!has(row, objects[row])) visit(row);
    }
  }

  void take(std::size_t row, const Object& object) {
    copies_[row].take(object);
    is_known_[row] = 1;
  }

  void forget_all() { is_known_.clear(); }

  void forget(const std::vector<RowRun>& runs) {
    for (const RowRun& run : runs) {
      if (run.row >= is_known_.size()) return;
      if (!run.in_place) return is_known_.resize(run.row);
      std::fill_n(&is_known_[run.row],
                  std::min<std::size_t>(run.removed, is_known_.size() - run.row), 0);
    }
  }

 private:
  std::vector<RawCopy<Object>> copies_;
  std::vector<std::uint8_t> is_known_;
};

}  // namespace rwd
