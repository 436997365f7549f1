#pragma once

#include <map>

#include "run/run.h"

namespace rwd {

/// What `--rollback` makes of a log: it holds each tick until no rollback can reach it, and keeps
/// the last version.
class FinalTicks {
 public:
  /// Takes records of one tick that follow each other in the log at `path`. After a failure, the
  /// ticks before that one still count.
  Result<> add(RunTick visit, const std::string& path);

  [[nodiscard]] bool is_oldest_final() const;
  std::optional<RunTick> take_oldest();

  std::int64_t repeated = 0;  ///< Records that a later one replaced.
  std::int64_t dropped = 0;   ///< Those of them whose body the tick then no longer had.

 private:
  /// What is known of the records that `add` has been given.
  struct Visit {
    Tick tick = 0;
    std::int64_t start = 0;  ///< The position of the first that belongs to the latest version.
    std::optional<std::string> first_body{};
    std::set<std::string> awaited{};  ///< Bodies that it has replaced, and not listed again so far.
  };

  Result<> add(LogRecord record, Visit& visit);
  Result<> make_way(LogTick& tick, const LogRecord& record, Visit& visit);
  static Result<> check_repeat(const LogRecord& old, const LogRecord& record, const Visit& visit);

  std::map<Tick, LogTick> held_;
  Tick newest_ = 0;
  bool has_followers_ = false;  // Some record has taken its tick from the one before.
};

}  // namespace rwd
