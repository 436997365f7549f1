#include <cstdlib>
#include <filesystem>

#include "base/fail.h"
#include "base/text.h"
#include "check/program/record_program.h"

#include "find_preload.h"
#include "platform.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

/// Wherever PATH may find it, and whatever its arguments may name.
Result<> claim_program(const std::vector<std::string>& command, FileClaims& files) {
  for (const std::string& word : command) RWD_TRY(files.reads(word));
  const char* search_path = std::getenv("PATH");
  for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ':'))
    RWD_TRY(files.reads(std::filesystem::path(folder) / command.front()));
  return {};
}

}  // namespace

Report record_preloaded(const ProgramToRecord& program, const std::string& output,
                        FileClaims& files, const Progress& progress) {
  RWD_TRY(claim_program(program.command, files));
  RWD_LET(library, find_preload());
  ProgramOptions options{.preload_path = library,
                         .recorder = program.recorder,
                         .ticks = program.ticks,
                         .progress = progress,
                         .was_ctrl_c = interrupted_by_ctrl_c,
                         .claim = [&](const std::string& path) { return files.writes(path); }};
  options.recorder.name = std::filesystem::path(program.command.front()).filename();
  return record_program(program.command, output, options);
}

}  // namespace rwd::cli
