#include "rwd/verify/recover.h"

#include "rwd/core/fail.h"
#include "rwd/recording/copy.h"
#include "rwd/verify/info.h"

namespace rwd {
namespace {

/// `original` is the damaged file as its index describes it, if that is still there.
void add_losses(const Recording& intact, const Recording* original, Report& report) {
  const Tick last = intact.last_tick();
  const Fact lost_ticks = original != nullptr ? Fact("lost_ticks", original->last_tick() - last)
                                              : Fact("lost_ticks", "unknown");
  std::uint64_t lost_bytes =
      (original != nullptr ? original->index_offset() : intact.bytes()) - intact.index_offset();
  if (lost_bytes > 0 || original == nullptr) {
    report.notes.push_back(fmt::format(
        "Saved ticks {} to {}. Lost: the {} bytes from byte {} on, and {}.", intact.first_tick(),
        last, lost_bytes, intact.index_offset(),
        original != nullptr ? lost_ticks.value + " ticks" : "any later tick of the run"));
  }
  for (const auto& [tick, bytes] : intact.lost_keyframes()) {
    lost_bytes += bytes;
    report.notes.push_back(fmt::format("Lost the keyframe of tick {}, which costs no tick.", tick));
  }
  append(report.facts, {{"last_tick", last},
                        {"lost_bytes", lost_bytes},
                        lost_ticks,
                        {"lost_keyframes", intact.lost_keyframes().size()}});
}

}  // namespace

Report recover(const std::string& damaged_path, const std::string& path, const Progress& progress) {
  const Result<Recording> intact = Recording::open_intact_part(damaged_path);
  if (!intact) return within("nothing can be saved", intact.error());
  const Tick last = intact->last_tick();
  const Result<Recording> ends = Recording::open(damaged_path);
  const bool has_index =
      ends && ends->last_tick() >= last && ends->index_offset() >= intact->index_offset();

  RWD_LET(writer, copy_recording(*intact, last, intact->header(), path, progress));
  RWD_TRY(
      writer.finish(has_index && ends->last_tick() == last ? ends->index().stopped : "recovered"));
  Report report = summary_of(intact->header(), writer.index(), writer.bytes());
  add_losses(*intact, has_index ? &*ends : nullptr, report);
  return report;
}

}  // namespace rwd
