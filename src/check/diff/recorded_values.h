#pragma once

#include "log/forms/log_record.h"
#include "run/world_run.h"
namespace rwd {

/// A recording as a log, with the columns that `export --as csv` would write.
class RecordedValues {
 public:
  explicit RecordedValues(WorldRun& run) : run_(run) {}

  /// What the recording has at its tick for each value in `log`, and the bodies that `log` lacks if
  /// it has any. A body goes by its name if `log` calls it that, and otherwise by its id. Fails if
  /// the log at `path` has a value that no recording has.
  Result<LogTick> like(const LogTick& log, const RunTick& recorded, const std::string& path);

 private:
  WorldRun& run_;
  RecordMaker maker_;
};

[[nodiscard]] Error no_such_column(const std::string& path, const LogRecord& record,
                                   std::string_view name);

}  // namespace rwd
