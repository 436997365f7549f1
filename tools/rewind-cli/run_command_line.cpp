#include <array>
#include <filesystem>
#include <system_error>

#include "base/fail.h"
#include "base/within_memory.h"
#include "box2d2/live/linked_build.h"
#include "check/present/junit.h"
#include "check/present/print.h"
#include "check/process/stopwatch.h"
#include "file/output_file.h"
#include "scenario/document/text_file.h"
#include "system/files.h"

#include "command_line.h"
#include "platform.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

Report run(const Invocation& invocation) {
  if (invocation.error) return *invocation.error;
  RWD_TRY(check_linked_box2d());
  invocation.subcommand->prints_lines = !invocation.json;
  ProgressLine line(invocation.name);
  try {
    return within_memory([&] {
      return invocation.subcommand->run(
          [&](std::int64_t done, std::int64_t total) { return line.update(done, total); });
    });
  } catch (const std::system_error& error) {
    return fail(Reason::Limit, "cannot start a thread: {}", error.what());
  }
}

/// A run that could not start may not know all of its input files yet, and the JUnit path could be
/// one of them. So such a run overwrites only a file that is an older report.
bool may_write_junit(const Invocation& invocation, const Report& report) {
  const std::string& path = invocation.junit_path;
  if (path.empty() || !invocation.subcommand->files.may_write(path)) return false;
  std::error_code ignored;
  if (!report.failure || is_verdict(report.failure->reason) ||
      !std::filesystem::is_regular_file(system::to_path(path), ignored))
    return true;
  const Result<std::string> older = read_text(path);
  return older && (older->empty() || older->find("<testsuite") != std::string::npos);
}

}  // namespace

int run_command_line(std::span<const std::string> arguments) {
  const std::array subcommands{make_record(),   make_replay(), make_oracle(),  make_diff(),
                               make_info(),     make_eval(),   make_sweep(),   make_gate(),
                               make_minimize(), make_export(), make_recover(), make_fork(),
                               make_timeline(), make_serve(),  make_view()};
  const Invocation invocation = parse_command_line(arguments, subcommands);
  if (invocation.subcommand == nullptr && !invocation.error) return 0;

  const Stopwatch watch;
  Report report = run(invocation);
  Result<> concluded =
      invocation.subcommand != nullptr ? invocation.subcommand->conclude(report) : Result<>();
  if (may_write_junit(invocation, report))
    concluded =
        write_text(invocation.junit_path, to_junit(invocation.name, report, watch.seconds()));
  if (!concluded && report.failure) tell(concluded.error().message);
  if (!concluded && !report.failure) report.failure = concluded.error();
  for (const std::string& note : report.notes) tell(note);
  if (report.failure) tell(report.failure->message);
  if (!print((invocation.json ? to_json : to_lines)(invocation.name, report))) {
    tell("cannot write the result to standard output");
    return exit_code(Error{Reason::Io});
  }
  return exit_code(report);
}

}  // namespace rwd::cli
