#pragma once

#include "simulate/replay/player.h"
#include "verify/diff/logs/log_record.h"

namespace rwd {

/// A recording as the log that `export --as csv` would write.
class RecordedValues {
 public:
  explicit RecordedValues(const Recording& recording);

  /// Replays to the tick. A body goes by its name if `log` calls it that, and otherwise by its id.
  Result<LogTick> at(Tick tick, const LogTick& log);

  [[nodiscard]] bool has_column(std::string_view name) const;

 private:
  Player player_;
  std::shared_ptr<const Columns> columns_;
};

}  // namespace rwd
