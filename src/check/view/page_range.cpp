#include "check/view/page_range.h"

#include <algorithm>

#include "base/fail.h"
#include "base/limits.h"

namespace rwd {

Result<PageRange> fit_page(const PageRequest& request, const FillPage& fill) {
  const auto& [asked, focus, may_shrink, most_bytes, tick_at] = request;
  PageRange range = asked;
  // Later ticks may be larger than those measured so far, so each smaller range is tried too.
  while (true) {
    RWD_LET(fitting, fill(range));
    if (fitting == range.count()) break;
    if (fitting == 0)
      return fail(Reason::Limit, "tick {} alone is too large for one file.", tick_at(range.first));
    if (focus && *focus >= range.first && *focus <= range.last)
      range.first = std::clamp(*focus - fitting / 2, range.first, range.last - fitting + 1);
    range.last = range.first + fitting - 1;
  }
  if (may_shrink || range.count() == asked.count()) return range;
  const Tick from = tick_at(range.first);
  const Tick to = tick_at(range.last);
  return with_facts(
      fail(Reason::Limit,
           "ticks {} to {} are too large for one file of {} MiB. This fits: --from {} --to {}",
           tick_at(asked.first), tick_at(asked.last), most_bytes / limits::mebibyte, from, to),
      {{"from", from}, {"to", to}});
}

}  // namespace rwd
