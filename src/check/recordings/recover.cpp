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

Report recover(const std::string& damaged_path, const std::string& path, const Progress& progress) {
  Scan scanned;
  const Result<Recording> intact = Recording::open_intact_part(damaged_path, &scanned);

  if (!intact) return within("nothing can be saved", intact.error());
  RWD_LET(file, OutputFile::create(path, damaged_path));
  RWD_LET(writer, copy_recording(*intact, intact->last_tick(), intact->header(), std::move(file),
                                 progress));
  writer.note_signal(scanned.index.signal);
  RWD_TRY(writer.finish(scanned.closed_at ? scanned.index.stopped : "recovered"));
  Report report = summary_of(intact->header(), writer);
  add_losses(*intact, scanned, report);
  return report;
}

}  // namespace rwd
