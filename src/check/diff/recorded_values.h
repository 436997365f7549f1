#pragma once

#include "box2d2/replay/player.h"
#include "check/recordings/open_run.h"

namespace rwd {

/// A recording as a log, with the columns that `export --as csv` would write.
class RecordedValues {
 public:
  explicit RecordedValues(const Recording& recording) : player_(recording) {}

  /// What the recording has at its tick for each value in `log`, and the bodies that `log` lacks if
  /// it has any. A body goes by its name if `log` calls it that, and otherwise by its id. Fails if
  /// the log at `path` has a value that no recording has.
  Result<LogTick> like(const LogTick& log, const RunTick& recorded, const std::string& path);

 private:
  Player player_;
  RecordMaker maker_;
};

[[nodiscard]] Error no_such_column(const std::string& path, const LogRecord& record,
                                   std::string_view name);

}  // namespace rwd
