#include "rwd/verify/recover.h"

#include <filesystem>

#include "rwd/core/fail.h"
#include "rwd/recording/copy.h"
#include "rwd/verify/info.h"

namespace rwd {
namespace {

void add_losses(const Recording& intact, Report& report) {
  const std::uint64_t lost_bytes = intact.bytes() - intact.index_offset();
  const Result<Recording> ends = Recording::open(intact.path());
  const Tick last = intact.last_tick();
  report.facts.emplace_back("lost_bytes", lost_bytes);
  report.facts.push_back(ends ? Fact("lost_ticks", ends->last_tick() - last)
                              : Fact("lost_ticks", "unknown"));
  report.notes.push_back(fmt::format(
      "Saved ticks {} to {}. Lost: the {} bytes from byte {} on, and {}.", intact.first_tick(),
      last, lost_bytes, intact.index_offset(),
      ends ? fmt::format("the ticks up to {}", ends->last_tick()) : "any later tick of the run"));
}

}  // namespace

Report recover(const std::string& damaged_path, const std::string& path, const Progress& progress) {
  const Result<Recording> intact = Recording::open_intact_part(damaged_path);
  if (!intact) return within("nothing can be saved", intact.error());
  const Result<Recording> whole = Recording::open_checked(damaged_path);

  // A writer starts by emptying `PATH.partial`, which is just what a killed `record` leaves.
  std::error_code ignored;
  const std::string target = std::filesystem::equivalent(path + ".partial", damaged_path, ignored)
                                 ? path + ".recovered"
                                 : path;
  RWD_LET(writer, copy_recording(*intact, intact->last_tick(), intact->header(), target, progress));
  RWD_TRY(writer.finish(whole ? whole->index().stopped : "recovered"));
  if (target != path && std::rename(target.c_str(), path.c_str()) != 0)
    return io_error(path, "write");

  Report report = summary_of(intact->header(), writer.index(), writer.bytes());
  report.facts.emplace_back("last_tick", intact->last_tick());
  if (whole) {
    append(report.facts, {{"lost_bytes", 0}, {"lost_ticks", 0}});
  } else {
    add_losses(*intact, report);
  }
  return report;
}

}  // namespace rwd
