#pragma once

#include <memory>
#include <optional>
#include <string>

#include "file/recording.h"
#include "log/forms/log_record.h"

namespace rwd {

struct RunTick {
  Tick tick = 0;
  std::uint64_t digest = 0;            ///< Of a recording.
  std::optional<RingHashes> hashes{};  ///< Of a ring's recording.
  LogTick records{};                   ///< Of a log.

  /// A ring's tick has two digests: one under the recording's ids, and one in list order, as
  /// `Rollback::digest` gives it. A side that is no ring may hold either.
  [[nodiscard]] std::uint64_t digest_beside(std::uint64_t other) const {
    return hashes && hashes->poses == other ? other : digest;
  }
};

/// How to read a log.
struct LogOptions {
  std::vector<std::string> patterns{};  ///< If there are any, they give its form.
  std::vector<std::string> ignored_fields{};
  bool rollback = false;  ///< The last version of each tick counts.
};

class LogRun;

/// One side of a diff: its ticks, read as they are needed.
class Run {
 public:
  /// A recording, a snapshot or a log. What is empty, binary or named `.rwd` is never read as a
  /// log.
  [[nodiscard]] static Result<std::unique_ptr<Run>> open(const std::string& path,
                                                           const LogOptions& options);

  virtual ~Run() = default;

  /// Nothing after the last link.
  virtual Result<std::optional<RunTick>> next() = 0;

  [[nodiscard]] virtual const std::string& path() const = 0;

  /// Whether it is a log in no known form. That has no links, and only its lines can be read.
  [[nodiscard]] virtual bool is_text() const { return false; }

  /// One of the two is null.
  [[nodiscard]] virtual const Recording* recording() const { return nullptr; }
  [[nodiscard]] virtual LogRun* log() { return nullptr; }
};

}  // namespace rwd
