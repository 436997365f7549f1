#include "verify/diff/agreement.h"

#include "snapshot/base/fail.h"

namespace rwd {

Result<Agreement> read_while_equal(Chain& a, Chain& b, const CompareTick& compare,
                                   const Progress& progress) {
  Agreement agreement;
  std::optional<Link> link_a;
  std::optional<Link> link_b;
  const auto advance = [&](bool side_b) -> Result<> {
    RWD_LET(next, (side_b ? b : a).next());
    if (next) agreement.last_read.at(side_b ? 1 : 0) = next->tick;
    (side_b ? link_b : link_a) = std::move(next);
    return {};
  };
  RWD_TRY(advance(false));
  RWD_TRY(advance(true));
  while (link_a || link_b) {
    const bool is_b_behind = !link_a || (link_b && link_b->tick < link_a->tick);
    const Tick tick = (is_b_behind ? link_b : link_a)->tick;
    RWD_TRY(progress(tick, a.recording() != nullptr ? a.recording()->last_tick() : 0));
    if (!link_a || !link_b || link_a->tick != link_b->tick) {
      if (agreement.unpaired++ == 0) agreement.first_unpaired = tick;
      RWD_TRY(advance(is_b_behind));
      continue;
    }
    RWD_LET(verdict, compare(*link_a, *link_b));
    if (verdict.differs) {
      agreement.end = {tick, verdict};
      break;
    }
    if (agreement.count++ == 0) agreement.first_tick = tick;
    agreement.last_tick = tick;
    agreement.chain = extend_chain(agreement.chain, verdict.digests[0]);
    RWD_TRY(advance(false));
    RWD_TRY(advance(true));
  }
  return agreement;
}

}  // namespace rwd
