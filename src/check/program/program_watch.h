#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/present/report.h"
#include "check/process/process.h"

namespace rwd {

/// Waits for a preloaded program, and for a game that its launch script has left running.
class ProgramWatch {
 public:
  /// `folder` is where the program's worlds claim their numbers.
  ProgramWatch(pid_t program, std::string folder) : program_(program), folder_(std::move(folder)) {}

  /// If `progress` fails, the program is asked to end, and then made to. After a Ctrl-C it
  /// first gets time to end by itself. Returns that failure.
  std::optional<Error> wait(const Progress& progress, const std::function<bool()>& was_ctrl_c);

  /// These are for after `wait`. Worlds are numbered from 1.
  [[nodiscard]] Exit exit() const;
  /// How the program failed, or else a game that it had left running.
  [[nodiscard]] std::optional<Exit> bad_exit() const;
  [[nodiscard]] int world_count() const { return static_cast<int>(claimants_.size()); }
  /// The signal that ended the world's process, or 0.
  [[nodiscard]] int signal_of(int world) const;

 private:
  bool reap();
  void read_new_claims();
  bool is_awaited();
  void signal_all(int signal);

  pid_t program_;
  std::string folder_;
  std::vector<pid_t> claimants_;  // The process that stepped each world.
  std::map<pid_t, Exit> exits_;
  int polls_without_world_ = 0;
};

}  // namespace rwd
