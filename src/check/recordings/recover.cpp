#include "check/recordings/recover.h"

#include "base/fail.h"
#include "check/recordings/info.h"
#include "file/copy.h"

namespace rwd {
namespace {

/// How many ticks come after the intact ones, if an index still says so.
std::optional<Tick> count_lost_ticks(const Recording& intact, const Scan& scanned) {
  if (scanned.closed_at) return 0;
  const Result<Recording> ends = Recording::open(intact.path());
  if (!ends || ends->last_tick() < intact.last_tick()) return std::nullopt;
  return ends->last_tick() - intact.last_tick();
}

void add_losses(const Recording& intact, const Scan& scanned, Report& report) {
  const std::optional<Tick> lost_ticks = count_lost_ticks(intact, scanned);
  std::uint64_t lost_bytes = 0;
  if (!scanned.closed_at) {
    lost_bytes = intact.bytes() - scanned.end;
    report.notes.push_back(fmt::format(
        "Saved ticks {} to {}. Lost: {}{}.", intact.first_tick(), intact.last_tick(),
        lost_bytes == 0
            ? ""
            : fmt::format("the {} bytes from byte {} on, and ", lost_bytes, scanned.end),
        lost_ticks ? fmt::format("{} ticks", *lost_ticks) : "any later tick of the run"));
  } else if (intact.bytes() > *scanned.closed_at) {
    lost_bytes = intact.bytes() - *scanned.closed_at;
    report.notes.push_back(
        fmt::format("Left out the {} bytes after the recording's end, at byte {}.", lost_bytes,
                    *scanned.closed_at));
  }
  for (const auto& [tick, bytes] : scanned.lost_keyframes) {
    lost_bytes += bytes;
    report.notes.push_back(fmt::format("Lost the keyframe of tick {}, which costs no tick.", tick));
  }
  append(report.facts,
         {{"last_tick", intact.last_tick()},
          {"lost_bytes", lost_bytes},
          lost_ticks ? Fact("lost_ticks", *lost_ticks) : Fact("lost_ticks", "unknown"),
          {"lost_keyframes", scanned.lost_keyframes.size()}});
}

}  // namespace

Report recover_with_report(const std::string& damaged_path, const std::string& path,
                           const Progress& progress) {
  RWD_LET(saved, salvage(damaged_path, path, progress));
  RWD_TRY(saved.finish("recovered"));
  Report report = summary_of(saved.intact.header(), saved.copy);
  add_losses(saved.intact, saved.scanned, report);
  return report;
}

}  // namespace rwd
