#include "verify/diff/recorded_values.h"

#include "snapshot/base/fail.h"
#include "verify/present/pose_csv.h"

namespace rwd {

RecordedValues::RecordedValues(const Recording& recording)
    : player_(recording),
      columns_(std::make_shared<Columns>(
          std::vector<std::string>(pose_columns.begin(), pose_columns.end()))) {}

Result<LogTick> RecordedValues::at(Tick tick, const LogTick& log) {
  RWD_TRY(player_.recording().playable());
  RWD_TRY(player_.seek(tick));
  LogTick records;
  for (const Pose& pose : player_.simulation().world().poses()) {
    const std::string_view name = player_.name_of(pose.id);
    const auto cells = pose_cells(tick, pose, name);
    RWD_LET(record,
            make_record(columns_, std::vector<std::string_view>(cells.begin(), cells.end())));
    const bool goes_by_name = !name.empty() && log.contains(name) && !log.contains(record.body);
    if (goes_by_name && !records.contains(name)) record.body = name;
    record.position = pose.id;
    records.insert(std::move(record));
  }
  return records;
}

bool RecordedValues::has_column(std::string_view name) const {
  return std::ranges::any_of(columns_->names,
                             [&](const std::string& own) { return is_same_name(own, name); });
}

}  // namespace rwd
