#pragma once

#include <functional>
#include <optional>

#include "rwd/result.h"

namespace rwd {

/// Places in the list of the ticks that a page could show.
struct PageRange {
  std::int64_t first = 0;
  std::int64_t last = 0;

  [[nodiscard]] std::int64_t count() const { return last - first + 1; }
};

struct PageRequest {
  PageRange range;
  std::optional<std::int64_t> focus;  ///< A smaller range keeps this place, if the whole has it.
  bool may_shrink = false;
  std::size_t most_bytes = 0;
  std::function<Tick(std::int64_t place)> tick_at = std::identity();
};

/// Starts the page anew with a range, and returns how many of its ticks fit.
using FillPage = std::function<Result<std::int64_t>(PageRange)>;

/// Returns the range that the page was last filled with. One that is too large, and may not shrink,
/// fails with `limit` and a range that fits.
[[nodiscard]] Result<PageRange> fit_page(const PageRequest& request, const FillPage& fill);

}  // namespace rwd
