#include "verify/diff/agreement.h"

#include "snapshot/base/fail.h"

namespace rwd {
namespace {

/// A ring's tick has two digests: one under the recording's ids, and one in list order, as
/// `Rollback::digest` gives it. Peers share only the second, and a log may hold either.
std::array<std::uint64_t, 2> comparable_digests(const Link& a, const Link& b) {
  if (a.hashes && b.hashes) return {a.hashes->poses, b.hashes->poses};
  if (a.hashes && a.hashes->poses == b.digest) return {b.digest, b.digest};
  if (b.hashes && b.hashes->poses == a.digest) return {a.digest, a.digest};
  return {a.digest, b.digest};
}

}  // namespace

Result<Agreement> read_while_equal(Chain& a, Chain& b, FilteredDigests* filtered,
                                   const Progress& progress) {
  Agreement agreement;
  std::optional<Link> link_a;
  std::optional<Link> link_b;
  const auto advance = [&](bool side_b) -> Result<> {
    RWD_LET(next, (side_b ? b : a).next());
    if (next) agreement.last_read.at(side_b ? 1 : 0) = next->tick;
    (side_b ? link_b : link_a) = next;
    return {};
  };
  RWD_TRY(advance(false));
  RWD_TRY(advance(true));
  while (link_a || link_b) {
    if (!link_a || !link_b || link_a->tick != link_b->tick) {
      RWD_TRY(advance(!link_a || (link_b && link_b->tick < link_a->tick)));
      continue;
    }
    const Tick tick = link_a->tick;
    RWD_LET(digests,
            filtered != nullptr ? filtered->at(tick) : comparable_digests(*link_a, *link_b));
    const bool blobs_differ =
        link_a->hashes && link_b->hashes && link_a->hashes->blob != link_b->hashes->blob;
    if (digests[0] != digests[1] || blobs_differ) {
      agreement.end = {tick, digests, blobs_differ};
      break;
    }
    if (agreement.count++ == 0) agreement.first_tick = tick;
    agreement.last_tick = tick;
    agreement.chain = extend_chain(agreement.chain, digests[0]);
    RWD_TRY(progress(tick, a.recording() != nullptr ? a.recording()->last_tick() : 0));
    RWD_TRY(advance(false));
    RWD_TRY(advance(true));
  }
  return agreement;
}

}  // namespace rwd
