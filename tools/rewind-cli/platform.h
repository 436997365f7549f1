#pragma once

// What the program does in one way on Linux and in another on Windows. Each has a folder that
// defines these, `main`, and the subcommands that need Linux.

#include <string>
#include <vector>

#include "rwd/recorder.h"

#include "subcommand.h"

namespace rwd::cli {

/// For `main` to call. The arguments are UTF-8, without the program's name.
[[nodiscard]] int run_command_line(std::span<const std::string> arguments);

/// How the user named this program, for the commands that messages offer.
[[nodiscard]] const std::string& program_name();

/// How many jobs can run at once.
[[nodiscard]] int usable_jobs();

/// Whether writing to the path would mix with the result lines.
[[nodiscard]] bool is_standard_output(const std::string& path);

struct ProgramToRecord {
  std::vector<std::string> command;
  RecorderOptions recorder;
  std::optional<Tick> ticks;
};

/// `record -- PROGRAM`.
Report record_preloaded(const ProgramToRecord& program, const std::string& output,
                        FileClaims& files, const Progress& progress);

}  // namespace rwd::cli
