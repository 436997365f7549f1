#include "check/recordings/info.h"

#include "base/text.h"
#include "box2d2/replay/player.h"
#include "box2d2/tape/fingerprint.h"
#include "check/process/process.h"
#include "file/indexing.h"

namespace rwd {

Facts summary_of(const Header& header, const Index& index, std::uint64_t bytes) {
  Facts facts{{"scenario", header.name},
              {"seed", header.seed},
              {"ticks", count_steps(index)},
              {"bodies", index.census.bodies},
              {"joints", index.census.joints},
              {"inputs", index.commands},
              {"ignored", index.ignored},
              {"keyframes", index.keyframes.size()},
              {"bytes", bytes},
              {"chain", hex_text(index.chain)}};
  if (header.parent)
    append(facts, {{"parent", header.parent->file},
                   {"parent_tick", header.parent->tick},
                   {"parent_chain", hex_text(header.parent->chain)}});
  append(facts, incomplete_facts(index));
  return facts;
}

Report info(const Recording& recording) {
  const Header& header = recording.header();
  Report report = summary_of(header, recording.index(), recording.bytes());
  append(report.facts, {{"first_tick", recording.first_tick()},
                        {"last_tick", recording.last_tick()},
                        {"keyframe_interval", header.keyframe_interval},
                        {"scene", recording.starts_from_scene()},
                        {"source", label(header.source)},
                        {"format", recording.version()}});
  if (header.engine == Engine::Box2d2) {
    report.notes = fingerprint_notes(recording);
    report.facts.emplace_back(
        "fingerprint_match",
        fingerprint_differences(header.fingerprint, local_fingerprint()).empty());
  }
  append(report.facts,
         {{"ring", header.ring}, {"poses", header.poses}, {"engine", label(header.engine)}});
  if (header.workers > 0) report.facts.emplace_back("workers", header.workers);
  if (const Tick count = count_ticks(recording.index().unconfirmed); count > 0)
    report.facts.emplace_back("unconfirmed", count);
  if (const std::uint64_t count = recording.index().corrected; count > 0)
    report.facts.emplace_back("corrected", count);
  if (const int signal = recording.index().signal; signal != 0)
    report.notes.push_back(fmt::format("note: the recorded program was ended by {}.",
                                       signal > 0 ? signal_text(signal) : "a signal"));
  report.findings.push_back(
      {.what = "fingerprint", .facts = facts_of(header.fingerprint), .is_check = false});
  return report;
}

}  // namespace rwd
