#pragma once

#include <optional>
#include <string>

#include "check/present/report.h"
#include "file/output_file.h"
#include "file/recording.h"
#include "file/writer.h"

namespace rwd {

/// What the preloaded recorder has left of one world, however the program ended.
class Spool {
 public:
  /// `signal` ended the world's process, unless it is 0. `stop` is why Rewind ended it, if it did.
  Spool(const std::string& folder, int world, int signal, bool has_program_failed,
        std::optional<Error> stop);

  /// Whether the program ended before the world had finished a step. When one thread ends it, the
  /// others may be at any point.
  [[nodiscard]] bool is_unstarted() const;

  /// Nothing if the program had destroyed the world before it ended.
  [[nodiscard]] std::optional<Tick> last_tick_if_open() const;

  /// Makes a whole recording of the spool, and removes the spool. The report has the run's own
  /// failure; this fails only if the spool is still needed. `numbered_file` is for the header.
  Result<Report> save(OutputFile file, const std::string& numbered_file, Lifetime lifetime,
                      const Progress& progress) const;

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  Result<Recording> ticks_;
  int signal_;
  bool has_program_failed_;
  std::optional<Error> failure_;
};

}  // namespace rwd
