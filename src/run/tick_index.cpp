#include "run/tick_index.h"

#include <algorithm>
#include <iterator>

#include "base/fail.h"

namespace rwd {
namespace {

/// Null if the tick is in none of them.
const TickRange* range_around(const std::vector<TickRange>& ranges, Tick tick) {
  const auto found = std::ranges::lower_bound(ranges, tick, {}, &TickRange::last);
  return found != ranges.end() && found->first <= tick ? &*found : nullptr;
}

}  // namespace

bool TickIndex::has(Tick tick) const {
  return tick >= first_tick() && tick <= last_tick() && range_around(index_.gaps, tick) == nullptr;
}

Tick TickIndex::tick_after(Tick tick) const {
  const TickRange* gap = range_around(index_.gaps, tick + 1);
  return (gap != nullptr ? gap->last : tick) + 1;
}

Tick TickIndex::start_of_stretch(Tick tick) const {
  const auto next = std::ranges::lower_bound(index_.gaps, tick, {}, &TickRange::last);
  return next == index_.gaps.begin() ? first_tick() : std::prev(next)->last + 1;
}

bool TickIndex::is_unconfirmed(Tick tick) const {
  return range_around(index_.unconfirmed, tick) != nullptr;
}

Result<> TickIndex::check_has(Tick tick) const {
  if (has(tick)) return {};
  if (const TickRange* gap = range_around(index_.gaps, tick)) {
    return fail(Reason::Usage, "{}: there is no tick {}. A resync has jumped from tick {} to {}.",
                path(), tick, gap->first - 1, gap->last + 1);
  }
  return fail(Reason::Usage, "{}: there is no tick {}. Choose one from {} to {}.", path(), tick,
              first_tick(), last_tick());
}

Tick TickIndex::keyframe_before(Tick tick) const {
  return place_before(index_.keyframes, tick).tick;
}

Tick common_tick_from(const TickIndex& a, const TickIndex& b, Tick from) {
  for (Tick earlier = -1; from != earlier;) {
    earlier = from;
    for (const TickIndex* side : {&a, &b}) from = side->tick_after(from - 1);
  }
  return from;
}

const ChunkPlace& place_before(const std::vector<ChunkPlace>& places, Tick tick) {
  return *std::prev(std::ranges::upper_bound(places, tick, {}, &ChunkPlace::tick));
}

Tick count_ticks(const std::vector<TickRange>& ranges) {
  Tick count = 0;
  for (const TickRange& range : ranges) count += range.last - range.first + 1;
  return count;
}

Facts incomplete_facts(const Index& index, const std::string& suffix) {
  Facts facts;
  if (!index.gaps.empty()) facts.emplace_back("skipped" + suffix, count_ticks(index.gaps));
  if (index.taken_back > 0) facts.emplace_back("taken_back" + suffix, index.taken_back);
  if (!index.stopped.empty()) facts.emplace_back("stopped" + suffix, index.stopped);
  if (index.unfinished_step != 0) facts.emplace_back("unfinished_step" + suffix, index.last_tick);
  if (index.signal != 0) facts.emplace_back("signal" + suffix, index.signal);
  return facts;
}

}  // namespace rwd
