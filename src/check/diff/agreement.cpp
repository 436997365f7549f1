#include "check/diff/agreement.h"

#include "base/fail.h"
#include "base/text.h"
#include "check/diff/tick_pairs.h"
#include "run/world_run.h"

namespace rwd {

Facts Agreement::facts() const {
  return {{"compared", count},
          {"first_tick", first_tick},
          {"last_tick", last_tick},
          {"chain", hex_text(chain)}};
}

Result<> Agreement::check_ticks(const std::array<std::string, 2>& names, const DiffOptions& options,
                                bool needs_every_tick) const {
  if (options.common) return {};
  if (const auto [last_a, last_b] = last_read; last_a != last_b) {
    return with_facts(
        fail(Reason::Length,
             "{} ends at tick {} and {} at tick {}. They agree on the ticks that both have{}.",
             names[0], last_a, names[1], last_b, options.offer_of_common()),
        {{"last_tick_a", last_a}, {"last_tick_b", last_b}});
  }
  if (!needs_every_tick || unpaired == 0) return {};
  return with_facts(
      fail(Reason::Length,
           "{} lacks tick {}, which {} has. They agree on the ticks that both have{}.",
           names.at(side_lacking_it), first_unpaired, names.at(1 - side_lacking_it),
           options.offer_of_common()),
      {{"tick", first_unpaired}});
}

Result<> Agreement::check_overlap(const Run& a, const Run& b) const {
  if (count > 0 || end) return {};
  return fail(Reason::BadInput,
              "{} (up to tick {}) and {} (up to tick {}) have no tick in common, so nothing can be "
              "compared.",
              a.path(), last_read[0], b.path(), last_read[1]);
}

Error no_evidence(const std::array<std::string, 2>& names) {
  return fail(Reason::NoEvidence,
              "{} and {} agree, but each of their ticks holds the same as the first, so they prove "
              "nothing. Log something that changes as the game goes on.",
              names[0], names[1]);
}

Result<Agreement> read_while_equal(Run& a, Run& b, const CompareTick& compare,
                                   const Progress& progress) {
  Agreement agreement;
  TickPairs pairs(a, &b);
  while (true) {
    RWD_LET(has_tick, pairs.next());
    agreement.last_read = pairs.last_read();
    if (!has_tick) break;
    const Tick tick = pairs.tick();
    RWD_TRY(progress(tick, a.world() != nullptr ? a.world()->ticks().last_tick() : 0));
    if (!pairs.is_paired()) {
      if (agreement.unpaired++ == 0) {
        agreement.first_unpaired = tick;
        agreement.side_lacking_it = pairs.of(0) == nullptr ? 0 : 1;
      }
      continue;
    }
    RWD_LET(verdict, compare(*pairs.of(0), *pairs.of(1)));
    if (verdict.differs) {
      agreement.end = {tick, verdict};
      break;
    }
    if (agreement.count++ == 0) agreement.first_tick = tick;
    agreement.last_tick = tick;
    agreement.chain =
        extend_chain(agreement.chain, verdict.own_digest.value_or(verdict.digests[0]));
  }
  return agreement;
}

}  // namespace rwd
