#include "verify/diff/diff.h"

#include "record/tape/fingerprint.h"
#include "simulate/reader/other_build.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/text.h"
#include "verify/diff/chain.h"
#include "verify/recordings/info.h"

namespace rwd {
namespace {

/// A chain, and how far it has been read.
struct Cursor {
  Chain& chain;
  std::string name;
  std::optional<Link> link{};
  Tick last_tick = -1;

  Result<> advance() {
    RWD_LET(next, chain.next());
    link = next;
    if (link) last_tick = link->tick;
    return {};
  }
};

struct Agreement {
  Tick count = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t chain = 0;
};

/// Reads both sides until one ends or they differ on a tick that both have.
Result<Agreement> read_while_equal(Cursor& a, Cursor& b, const Progress& progress) {
  const Recording* recording = a.chain.recording();
  Agreement agreement;
  RWD_TRY(a.advance());
  RWD_TRY(b.advance());
  while (a.link && b.link) {
    if (a.link->tick != b.link->tick) {
      RWD_TRY((a.link->tick < b.link->tick ? a : b).advance());
      continue;
    }
    if (a.link->digest != b.link->digest) break;
    if (agreement.count++ == 0) agreement.first_tick = a.link->tick;
    agreement.last_tick = a.link->tick;
    agreement.chain = extend_chain(agreement.chain, a.link->digest);
    RWD_TRY(progress(a.link->tick, recording != nullptr ? recording->last_tick() : 0));
    RWD_TRY(a.advance());
    RWD_TRY(b.advance());
  }
  return agreement;
}

/// Finding a cause takes a replay of both sides.
std::optional<std::string> why_not_replayed(const Recording* a, const Recording* b) {
  if (a == nullptr || b == nullptr)
    return " A chain in text holds only digests, so no body or field can be named.";
  for (const Recording* side : {a, b}) {
    if (!side->playable())
      return " No body or field can be named.\n" + side->playable().error().message;
  }
  return std::nullopt;
}

Result<> add_divergence(const Cursor& a, const Cursor& b, DiffReport& report) {
  const Tick tick = a.link->tick;
  Error failure =
      fail(Reason::Diverged, "{} (a) and {} (b) first differ at tick {}.", a.name, b.name, tick);
  failure.facts.emplace_back("tick", tick);
  const Recording* recording_a = a.chain.recording();
  const Recording* recording_b = b.chain.recording();
  if (const std::optional<std::string> obstacle = why_not_replayed(recording_a, recording_b)) {
    failure.facts.emplace_back("cause", "unknown");
    failure.message += *obstacle;
  } else {
    RWD_LET(divergence, find_divergence(*recording_a, *recording_b, tick));
    append(failure.facts, facts_of(divergence));
    failure.message += explain(divergence);
    for (const Recording* side : {recording_a, recording_b}) {
      if (const Fingerprint& made_on = side->header().fingerprint; !is_own_build(made_on))
        report.notes.push_back(fmt::format("warning: {} may not replay here.{}", side->path(),
                                           advice_on_build(made_on)));
    }
    report.divergence = std::move(divergence);
  }
  append(report.facts,
         {{"digest_a", hex_text(a.link->digest)}, {"digest_b", hex_text(b.link->digest)}});
  report.failure = std::move(failure);
  return {};
}

void add_fingerprints(const Recording* a, const Recording* b, Tick tick, Report& report) {
  if (a == nullptr || b == nullptr) return;
  const std::string differences =
      fingerprint_differences(fingerprint_at(a->header(), tick), fingerprint_at(b->header(), tick));
  if (differences.empty()) return;
  report.notes.push_back(fmt::format("warning: the two fingerprints differ ({}).", differences));
  if (report.failure && report.failure->reason == Reason::Diverged)
    report.failure->reason = Reason::Fingerprint;
}

}  // namespace

DiffReport diff(const std::string& path_a, const std::string& path_b, const DiffOptions& options) {
  RWD_LET(chain_a, Chain::open(path_a));
  RWD_LET(chain_b, Chain::open(path_b));
  Cursor a{*chain_a, options.names[0].empty() ? path_a : options.names[0]};
  Cursor b{*chain_b, options.names[1].empty() ? path_b : options.names[1]};
  RWD_LET(agreement, read_while_equal(a, b, options.progress));
  DiffReport report;
  if (a.link && b.link) {
    report.facts.emplace_back("compared", agreement.count + 1);
    RWD_TRY(add_divergence(a, b, report));
    if (agreement.count == 0 &&
        (chain_a->recording() == nullptr || chain_b->recording() == nullptr)) {
      report.failure->message +=
          "\nThat is the first tick that both have: check that both hash the same bytes, and "
          "count tick T as the state after T steps.";
    }
  } else {
    while (a.link || b.link) RWD_TRY((a.link ? a : b).advance());
    if (agreement.count == 0) {
      return fail(Reason::BadInput,
                  "{} (up to tick {}) and {} (up to tick {}) have no tick in common, so nothing "
                  "can be compared.",
                  path_a, a.last_tick, path_b, b.last_tick);
    }
    report.facts = {{"compared", agreement.count},
                    {"first_tick", agreement.first_tick},
                    {"last_tick", agreement.last_tick},
                    {"chain", hex_text(agreement.chain)}};
    if (a.last_tick != b.last_tick && !options.common) {
      report.failure = fail(Reason::Length,
                            "{} ends at tick {} and {} at tick {}. They agree on the ticks that "
                            "both have; --common compares only those.",
                            path_a, a.last_tick, path_b, b.last_tick);
      report.failure->facts = {{"last_tick_a", a.last_tick}, {"last_tick_b", b.last_tick}};
    }
  }
  if (const Recording* recording = chain_a->recording())
    append(report.facts, stopped_facts(recording->index(), "_a"));
  if (const Recording* recording = chain_b->recording())
    append(report.facts, stopped_facts(recording->index(), "_b"));
  add_fingerprints(chain_a->recording(), chain_b->recording(), std::min(a.last_tick, b.last_tick),
                   report);
  return report;
}

}  // namespace rwd
