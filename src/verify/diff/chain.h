#pragma once

#include <memory>
#include <optional>
#include <string>

#include "simulate/reader/recording.h"
#include "verify/diff/logs/log_record.h"

namespace rwd {

struct Link {
  Tick tick = 0;
  std::uint64_t digest = 0;            ///< Of a recording.
  std::optional<PeerHashes> hashes{};  ///< Of a ring's recording.
  LogTick records{};                   ///< Of a log.

  /// A ring's tick has two digests: one under the recording's ids, and one in list order, as
  /// `Rollback::digest` gives it. A side that is no ring may hold either.
  [[nodiscard]] std::uint64_t digest_beside(std::uint64_t other) const {
    return hashes && hashes->poses == other ? other : digest;
  }
};

/// What a log had besides the records that count.
struct LogCounts {
  std::int64_t repeated = 0;  ///< Records that a later one replaced.
  std::int64_t dropped = 0;   ///< Those of them whose body the tick then no longer had.
  std::int64_t skipped_lines = 0;
};

/// One side of a diff: its ticks in rising order, read as they are needed.
class Chain {
 public:
  /// A recording, a snapshot or a log, which is read with `pattern` if that is not empty. What is
  /// empty, binary or named `.rwd` is never read as a log.
  [[nodiscard]] static Result<std::unique_ptr<Chain>> open(const std::string& path,
                                                           const std::string& pattern);

  virtual ~Chain() = default;

  /// Nothing after the last link.
  virtual Result<std::optional<Link>> next() = 0;

  [[nodiscard]] virtual const std::string& path() const = 0;

  [[nodiscard]] virtual LogCounts counts() const { return {}; }

  /// Why a tick that has been read may not be what the program meant. Usually empty.
  [[nodiscard]] virtual std::string doubt_about(Tick /*tick*/) const { return {}; }

  /// Null for a log.
  [[nodiscard]] virtual const Recording* recording() const { return nullptr; }
};

}  // namespace rwd
