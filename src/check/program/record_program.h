#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/present/report.h"
#include "check/process/process.h"
#include "file/writer.h"
#include "rwd/recorder.h"

namespace rwd {

struct ProgramOptions {
  std::string preload_path;  ///< Of the preload, which has the recorder beside it.
  RecorderOptions recorder{};
  std::optional<Tick> ticks{};  ///< End the program when a world has made this many steps.
  Progress progress = no_progress;
  Lifetime lifetime = Lifetime::Lasting;
  /// Whether `progress` failed for a Ctrl-C, which a terminal sends to the program too.
  std::function<bool()> was_ctrl_c = [] { return false; };
  /// May refuse the file of a world after the first.
  std::function<Result<>(const std::string& path)> claim = [](const std::string&) {
    return Result<>();
  };
};

struct ProgramReport : Report {
  using Report::Report;

  bool saw_no_world = false;  ///< And that is the failure.
};

[[nodiscard]] Error program_failure(const std::string& program, const Exit& exit);

/// Runs a program that is dynamically linked to Box2D, and records each world that it steps. Its
/// output goes to standard error. If it crashes or exits with an error, its worlds are saved, and
/// this fails with `program_failed`.
ProgramReport record_program(const std::vector<std::string>& command, const std::string& path,
                             const ProgramOptions& options);

}  // namespace rwd
