#pragma once

#include "check/present/report.h"
#include "check/program/program_interleaving.h"

namespace rwd {

/// A user's program, as `sweep` runs it.
struct SweptProgram {
  std::vector<std::string> command;  ///< With `{seed}` and `{out}` still in it.
  std::string one_core_path{};       ///< Of the library that `one_core` preloads.
  std::string preload_path{};        ///< For a command with no `{out}`.
  std::optional<Tick> ticks{};       ///< The same.
  std::chrono::seconds timeout{60};  ///< For the whole of a run, but for its pauses.

  [[nodiscard]] bool mentions(std::string_view placeholder) const;
};

/// What one run leaves in its folder.
class TrialFolder {
 public:
  explicit TrialFolder(std::string path) : path_(std::move(path)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string out() const { return path_ + "/out"; }
  [[nodiscard]] std::string preloaded() const { return path_ + "/run.rwd"; }
  [[nodiscard]] std::string printed() const { return path_ + "/printed.txt"; }

  /// What there is to compare: the file at `{out}`, or a recording of each world. After a failure,
  /// these may be partial.
  [[nodiscard]] std::vector<std::string> runs() const;

 private:
  std::string path_;
};

/// Runs the program once, in a worker that does nothing else. When this returns, nothing that the
/// program started is left. It fails unless the program exits with 0 and leaves a run.
Report run_trial(const SweptProgram& program, std::uint64_t seed, ProgramInterleaving interleaving,
                 const TrialFolder& folder, const Progress& alive);

}  // namespace rwd
