#pragma once

// Named values, as a log has them. log/forms/log_record.cpp makes them.

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rwd/result.h"

namespace rwd {

/// Which of a record's cells holds what. Records with the same names share one.
struct Columns {
  Columns(std::vector<std::string> all_names, bool may_have_tick,
          const std::vector<std::string>& ignored = {});

  std::vector<std::string> names;
  std::optional<std::size_t> tick;
  std::optional<std::size_t> body;
  std::optional<std::size_t> digest;  ///< It is among the values.
  std::vector<std::size_t> values;
  bool has_ignored = false;
};

struct LogValue {
  std::string_view name;
  std::string_view text;
  bool is_digest = false;
};

struct LogRecord {
  std::optional<Tick> tick{};  ///< If it names one itself.
  std::string body{};          ///< Empty if the record is of the whole world.
  std::shared_ptr<const Columns> columns{};
  std::string packed_values{};  ///< Each ends in a NUL. A rollback keeps a thousand ticks of these.
  std::int64_t line = 0;
  std::int64_t position = 0;  ///< Among the log's records.
  std::int64_t leader = 0;    ///< The position of the record that names its tick.

  [[nodiscard]] std::vector<LogValue> values() const;
};

struct ByBody {
  using is_transparent = void;
  bool operator()(const LogRecord& a, const LogRecord& b) const { return a.body < b.body; }
  bool operator()(const LogRecord& a, std::string_view b) const { return a.body < b; }
  bool operator()(std::string_view a, const LogRecord& b) const { return a < b.body; }
};

/// The records of one tick. Those of one body are in the order of the log.
using LogTick = std::multiset<LogRecord, ByBody>;

}  // namespace rwd
