#pragma once

#include "box2d3/state/image.h"

namespace rwd::box2d3 {

/// The sum of a hash of each row and its place. It is the same however the image holds them.
[[nodiscard]] std::uint64_t hash_of(const Image& image);

/// The same for an image that keeps changing, at the cost of the rows that have changed.
class ImageHash {
 public:
  /// Those rows have changed, come or gone. It takes no time until the hash is first asked for.
  void forget(Place place, std::size_t first_row, std::size_t end_row) {
    if (is_kept_) forget_rows(place, first_row, end_row);
  }

  [[nodiscard]] bool is_kept() const { return is_kept_; }
  [[nodiscard]] std::uint64_t of(const Image& image);

 private:
  struct Stale {
    Place place;
    std::size_t row;
  };

  void forget_rows(Place place, std::size_t first_row, std::size_t end_row);
  std::vector<std::optional<std::uint64_t>>& terms_of(Place place);

  bool is_kept_ = false;
  std::uint64_t sum_ = 0;
  /// By kind, owner and row. Nothing for one that is in `stale_`, and 0 for one that is gone.
  std::array<std::vector<std::vector<std::optional<std::uint64_t>>>, kind_count> terms_;
  std::vector<Stale> stale_;
};

}  // namespace rwd::box2d3
