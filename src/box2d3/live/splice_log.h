#pragma once

#include "base/queue.h"

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// Replaces bytes of one array: by as many, or else at its end.
struct ByteSplice {
  ByteSplice() = default;
  ByteSplice(Place place, std::size_t first, std::size_t old_size, std::size_t new_size)
      : kind(static_cast<std::uint8_t>(place.kind)),
        owner(place.owner & 0xff'ffffU),
        offset(static_cast<std::uint32_t>(first)),
        removed(static_cast<std::uint32_t>(old_size)),
        inserted(static_cast<std::uint32_t>(new_size)) {}

  [[nodiscard]] Place place() const { return {static_cast<Kind>(kind), owner}; }
  [[nodiscard]] std::size_t end() const {
    return std::size_t{offset} + std::max(removed, inserted);
  }

  std::uint32_t kind : 8 = 0;
  std::uint32_t owner : 24 = 0;
  std::uint32_t offset = 0;
  std::uint32_t removed = 0;
  std::uint32_t inserted = 0;
};

/// A stack of the changes that lead an image to other versions. Half of a busy world changes in
/// each step, so bytes go straight between the image and the log, and never through a `Delta`.
class SpliceLog {
 public:
  /// How many changes there are, and have been dropped.
  [[nodiscard]] std::uint64_t end() const { return end_; }

  /// Returns the place for the splice's new bytes. If there is an `undo`, it keeps the old ones.
  static std::span<std::byte> make_room(Image& image, const ByteSplice& splice, SpliceLog* undo) {
    Buffer& array = image.buffer(splice.place());
    if (undo != nullptr) {
      const ByteSplice opposite(splice.place(), splice.offset, splice.inserted, splice.removed);
      undo->splices_.push({&opposite, 1});
      undo->bytes_.push(std::span(array).subspan(splice.offset, splice.removed));
      ++undo->open_.splices;
      undo->open_.bytes += splice.removed;
    }
    if (splice.removed != splice.inserted) array.resize(splice.offset + splice.inserted);
    return std::span(array).subspan(splice.offset, splice.inserted);
  }

  /// Makes one change of the splices since the last call, if there are any.
  void close_change() {
    if (open_.splices == 0) return;
    changes_.push({&open_, 1});
    open_ = {};
    ++end_;
  }

  /// Applies the newest change, and calls `changed(splice)` after each part of it.
  void pop(Image& image, SpliceLog* undo, auto changed) {
    for (std::size_t left = changes_.pop().splices; left > 0; --left) {
      const ByteSplice splice = splices_.pop();
      bytes_.pop(make_room(image, splice, undo));
      changed(splice);
    }
    --end_;
    if (undo != nullptr) undo->close_change();
  }

  /// Drops the changes that had been closed when `end()` was `position`.
  void drop_up_to(std::uint64_t position) {
    for (; dropped_ < position; ++dropped_) {
      splices_.drop_front(changes_.front().splices);
      bytes_.drop_front(changes_.front().bytes);
      changes_.drop_front(1);
    }
  }

 private:
  struct Change {
    std::size_t splices = 0;
    std::size_t bytes = 0;
  };

  Queue<Change> changes_;
  Queue<ByteSplice> splices_;
  Queue<std::byte> bytes_;
  Change open_;
  std::uint64_t dropped_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace rwd::box2d3
