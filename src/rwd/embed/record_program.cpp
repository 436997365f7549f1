#include "rwd/embed/record_program.h"

#include <csignal>
#include <filesystem>
#include <thread>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rwd/core/fail.h"
#include "rwd/core/output_file.h"
#include "rwd/core/process.h"
#include "rwd/core/text.h"
#include "rwd/embed/preload_protocol.h"
#include "rwd/recording/copy.h"
#include "rwd/verify/info.h"
#include "rwd/verify/wire.h"

namespace rwd {
namespace {

/// `NAME=first:whatever it was`.
std::string prepended(const char* name, const std::string& first) {
  const char* rest = std::getenv(name);
  return fmt::format("{}={}{}{}", name, first, rest != nullptr ? ":" : "",
                     rest != nullptr ? rest : "");
}

std::vector<std::string> preload_environment(const std::string& folder,
                                             const ProgramOptions& options) {
  const auto setting = [](const char* name, const auto& value) {
    return fmt::format("{}={}", name, value);
  };
  std::vector<std::string> environment{
      setting(preload::folder_variable, folder),
      setting(preload::name_variable, options.recorder.name),
      setting(preload::interval_variable, options.recorder.keyframe_interval),
      setting(preload::ticks_variable, options.ticks.value_or(0)),
      setting(preload::full_tape_variable, options.recorder.tape == Tape::Full ? 1 : 0),
      // AddressSanitizer otherwise insists on being loaded first.
      prepended("ASAN_OPTIONS", "verify_asan_link_order=0")};
  // LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not. But launch scripts often replace
  // that.
  const std::filesystem::path library = options.preload_path;
  const bool has_space = options.preload_path.find(' ') != std::string::npos;
  environment.push_back(prepended("LD_PRELOAD", has_space ? library.filename() : library));
  if (has_space) environment.push_back(prepended("LD_LIBRARY_PATH", library.parent_path()));
  return environment;
}

/// The process that stepped each world.
std::vector<pid_t> claimants(const std::string& folder) {
  std::vector<pid_t> processes;
  for (std::error_code error;;) {
    const std::string target = std::filesystem::read_symlink(
        preload::claim_path(folder, static_cast<int>(processes.size()) + 1), error);
    if (error) return processes;
    processes.push_back(static_cast<pid_t>(parse_integer(target).value_or(0)));
  }
}

/// Waits for a program, and for a game that its launch script has left running.
class ProgramWatch {
 public:
  ProgramWatch(pid_t program, const std::string& folder) : program_(program), folder_(folder) {}

  /// If `progress` fails, the program is asked to end, and then made to. That failure goes to
  /// `stop`.
  Exit wait(const Progress& progress, std::optional<Error>& stop) {
    for (int polls_since_stop = 0;
         reap() && is_awaited() && polls_since_stop < 2 * patience_polls;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      if (stop) {
        if (++polls_since_stop == patience_polls) signal_all(SIGKILL);
      } else if (const Result<> going = progress(0, 0); !going) {
        stop = going.error();
        signal_all(SIGTERM);
      }
    }
    return exit_.value_or(Exit{128 + SIGKILL, SIGKILL});
  }

 private:
  static constexpr int patience_polls = 300;

  /// Returns whether any descendant is left.
  bool reap() {
    for (int status = 0;;) {
      const pid_t ended = waitpid(-1, &status, WNOHANG);
      if (ended <= 0) return ended == 0;
      if (ended == program_) exit_ = exit_from(status);
    }
  }

  /// What is left may be a game that is still starting, or only a daemon.
  bool is_awaited() {
    if (!exit_) return true;
    const std::vector<pid_t> games = claimants(folder_);
    if (games.empty()) return ++polls_without_world_ < patience_polls;
    return std::ranges::any_of(games, [](pid_t game) { return game > 1 && kill(game, 0) == 0; });
  }

  void signal_all(int signal) const {
    if (!exit_) kill(program_, signal);
    for (const pid_t game : claimants(folder_)) {
      // Only an id that is our child's for certain.
      siginfo_t info{};
      if (waitid(P_PID, game, &info, WEXITED | WNOHANG | WNOWAIT) == 0) kill(game, signal);
    }
  }

  pid_t program_;
  const std::string& folder_;
  std::optional<Exit> exit_;
  int polls_without_world_ = 0;
};

std::string numbered_path(std::filesystem::path path, int world) {
  if (world > 1) path.replace_extension(fmt::format(".{}{}", world, path.extension().string()));
  return path;
}

std::optional<Error> error_of_world(const std::string& folder, int world) {
  std::error_code ignored;
  if (!std::filesystem::exists(preload::failure_path(folder, world), ignored)) return std::nullopt;
  const Result<File> file =
      File::open(preload::failure_path(folder, world) + preload::message_name);
  const Result<Buffer> bytes = file ? file->read_all() : file.error();
  WireMessage message;
  if (!bytes || !decode(*bytes, message))
    return fail(Reason::Io, "recording stopped: the program ran out of descriptors or disk space.");
  return without_partial(report_in(message).failure.value_or(Error()));
}

/// Fails only if the output cannot be written. The report has the run's own `failure`.
Result<Report> copy_journal(const Recording& journal, const std::string& path,
                            const std::optional<Error>& failure) {
  RWD_LET(writer, copy_recording(journal, journal.last_tick(), journal.header(), path));
  if (failure) {
    const Error kept = writer.abandon(*failure);
    if (!value_in(kept.facts, "partial").empty()) return Report(kept);
    writer.discard();
    return kept;
  }
  if (const Result<> finished = writer.finish(); !finished) {
    writer.discard();
    return finished.error();
  }
  return Report(summary_of(journal.header(), writer.index(), writer.bytes()));
}

/// Turns the world's journal, however it ends, into a whole recording.
Report close_world(TemporaryFolder& folder, int world, const std::string& path,
                   std::optional<Error> failure, const ProgramOptions& options) {
  if (std::optional<Error> own = error_of_world(folder.path(), world)) failure = std::move(own);
  const std::string closed = preload::journal_path(folder.path(), world);
  std::error_code ignored;
  const Result<Recording> journal = Recording::open_intact_part(
      std::filesystem::exists(closed, ignored) ? closed : closed + ".partial");
  if (!journal) return failure.value_or(journal.error());
  if (journal->last_tick() == 0 && !failure)
    failure = fail(Reason::EngineFault, "the program ended inside the world's first step.");
  const Result<Report> copied = within_memory([&]() -> Result<Report> {
    if (world > 1) RWD_TRY(options.claim(path));
    return copy_journal(*journal, path, failure);
  });
  if (copied) return *copied;
  // A game cannot be played the same way again.
  folder.keep();
  Error error = with_facts(copied.error(), {{"partial", journal->path()}});
  error.message +=
      fmt::format("\nThe run is kept. Save it with: rewind-cli recover {} -o saved.rwd",
                  shell_word(journal->path()));
  return error;
}

}  // namespace

Report record_program(const std::vector<std::string>& command, const std::string& path,
                      const ProgramOptions& options) {
  RWD_TRY(OutputFile::check_replaceable(path));
  // Beside the output, so that an unwritable path shows before the program runs, and a journal can
  // be found after a power cut.
  std::error_code ignored;
  RWD_LET(folder,
          TemporaryFolder::create(std::filesystem::absolute(path, ignored).string() + ".worlds"));
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  RWD_LET(program, launch({.arguments = command,
                           .environment = preload_environment(folder.path(), options),
                           .output = STDERR_FILENO}));
  std::optional<Error> stop;
  const Exit exit = ProgramWatch(program, folder.path()).wait(options.progress, stop);

  Report report =
      fail(Reason::BadInput,
           "{} {} and never stepped a Box2D world. It must be dynamically linked to Box2D 2.4 "
           "(check with ldd); a statically linked program can use rwd::Recorder instead.",
           quote(command[0]), exit.text());
  if (stop) report.failure = stop;
  int worlds = 0;
  for (const auto claimed = std::ssize(claimants(folder.path())); worlds < claimed;) {
    const std::string file = numbered_path(path, ++worlds);
    const Report closed = close_world(folder, worlds, file, stop, options);
    if (worlds == 1) {
      report = closed;
      continue;
    }
    Finding& finding = report.findings.emplace_back(
        Finding{"world", {{"file", file}}, closed.failure, closed.failure.has_value(), 1});
    append(finding.facts, closed.facts);
    if (closed.failure && !report.failure) report.failure = within(file, *closed.failure);
  }
  append(report.facts, {{"worlds", worlds}, {"program_exit", exit.status}});
  if (exit.status != 0 && worlds > 0)
    report.notes.push_back(fmt::format("note: {} {}.", quote(command[0]), exit.text()));
  return report;
}

}  // namespace rwd
