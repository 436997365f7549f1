#include "check/diff/recorded_values.h"

#include "base/fail.h"
#include "base/text.h"
#include "check/present/pose_csv.h"
#include "log/forms/logged_value.h"
#include "log/forms/text_lines.h"

namespace rwd {
namespace {

constexpr std::size_t id_column = 1;
constexpr std::size_t name_column = 2;

/// A CSV guards a name against spreadsheets with apostrophes, and its line breaks are the file's.
bool is_written_name(std::string_view written, std::string_view name) {
  const auto bare = [](std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return c == '\'' || c == '\r' || c == '\n'; });
    return letters;
  };
  return bare(written) == bare(name);
}

/// The record with the recording's values in place of its own. `pose` is null for the whole world.
Result<LogRecord> as_recorded(const LogRecord& logged, const PoseCells* pose,
                              const RunTick& recorded, const std::string& path) {
  LogRecord record = logged;
  record.packed_values.clear();
  const std::vector<LogValue> values = logged.values();
  for (const LogValue& value : values) {
    const std::optional<std::size_t> column = find_word(value.name, pose_columns);
    std::string text;
    if (value.is_digest ||
        (pose == nullptr && !column && values.size() == 1 && is_hex(value.text))) {
      const std::uint64_t digest = recorded.digest_beside(digest_number(value.text));
      text = digest == digest_number(value.text) && is_hex(value.text) ? std::string(value.text)
                                                                       : hex_text(digest);
    } else if (value.name == row_label_field) {
      text = value.text;
    } else if (pose == nullptr || !column) {
      return no_such_column(path, logged, value.name);
    } else {
      text = pose->at(*column);
      if (column == name_column && is_written_name(value.text, text)) text = value.text;
    }
    record.packed_values += replace_all(text, std::string_view("\0", 1), " ") + '\0';
  }
  return record;
}

}  // namespace

Result<LogTick> RecordedValues::like(const LogTick& log, const RunTick& recorded,
                                     const std::string& path) {
  LogTick records;
  for (auto [logged, last] = log.equal_range(std::string_view()); logged != last; ++logged) {
    RWD_LET(record, as_recorded(*logged, nullptr, recorded, path));
    records.insert(std::move(record));
  }
  if (records.size() == log.size()) return records;
  RWD_LET(frame, run_.frame(recorded.tick, Detail::Poses));
  for (const Pose& pose : frame->poses) {
    const PoseCells cells = pose_cells(recorded.tick, pose, frame->names.of(pose.id));
    const std::string& name = cells[name_column];
    const bool goes_by_name =
        !name.empty() && !log.contains(cells[id_column]) && log.count(name) > records.count(name);
    const std::string& body = cells.at(goes_by_name ? name_column : id_column);
    // A body may have several records, as may several bodies that share a name.
    auto [logged, last] = log.equal_range(body);
    if (logged == last) {
      Cells named;
      named.add("id", body);
      named.add("name", name);
      LogRecord missing = maker_.make(named);
      missing.position = pose.id;
      records.insert(std::move(missing));
    }
    if (goes_by_name) {
      std::advance(logged, records.count(name));
      last = std::next(logged);
    }
    for (; logged != last; ++logged) {
      RWD_LET(record, as_recorded(*logged, &cells, recorded, path));
      records.insert(std::move(record));
    }
  }
  return records;
}

Error no_such_column(const std::string& path, const LogRecord& record, std::string_view name) {
  const bool lacks_body = find_word(name, pose_columns).has_value();
  return at_line(
      path, record.line,
      fail(Reason::BadInput,
           "{} cannot be compared with a recording. {}, or leave it out with --ignore-fields {}.",
           excerpt(name),
           lacks_body ? R"(Say whose it is in a column "id" or "name")"
                      : "Name it x, y, angle, vx, vy, angular_velocity, awake or frozen",
           shell_word(name)));
}

}  // namespace rwd
