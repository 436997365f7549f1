#include "check/diff/tick_pairs.h"

#include <algorithm>
#include <utility>

#include "base/try.h"

namespace rwd {

Result<bool> TickPairs::next() {
  const bool is_first = !std::exchange(has_begun_, true);
  for (const std::size_t side : {0, 1}) {
    if (runs_.at(side) == nullptr || (!is_first && of(side) == nullptr)) continue;
    RWD_LET(link, runs_.at(side)->next());
    if (link) last_read_.at(side) = link->tick;
    links_.at(side) = std::move(link);
  }
  const auto& [a, b] = links_;
  if (!a && !b) return false;
  tick_ = a && b ? std::min(a->tick, b->tick) : (a ? a : b)->tick;
  return true;
}

}  // namespace rwd
