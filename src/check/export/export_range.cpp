#include "check/export/export_range.h"

#include "base/fail.h"

namespace rwd {

Result<ExportRange> export_range(const TickIndex& recording, const ExportOptions& options) {
  const Tick from = options.from.value_or(recording.first_tick());
  const Tick to = options.to.value_or(recording.last_tick());
  RWD_TRY(recording.check_has(from));
  RWD_TRY(recording.check_has(to));
  if (from > to) return fail(Reason::Usage, "--from {} is after --to {}. Swap them.", from, to);
  if (options.format == ExportFormat::Scenario && from != recording.first_tick()) {
    return fail(Reason::Usage,
                "a scenario starts from its scene, and cannot hold the contacts and timers of tick "
                "{}. Leave out --from, or export as chain, trace or csv.",
                from);
  }
  if (options.format == ExportFormat::Scenario && options.to == 0)
    return fail(Reason::Usage, "a scenario needs at least one step. Give a --to of 1 or more.");
  return ExportRange{from, to};
}

}  // namespace rwd
