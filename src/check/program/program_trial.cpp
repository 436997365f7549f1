#include "check/program/program_trial.h"

#include <csignal>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "check/process/child.h"
#include "check/program/record_program.h"
#include "check/program/world_files.h"
#include "rwd/recorder.h"

namespace rwd {
namespace {

bool has_content(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         std::filesystem::file_size(path, ignored) > 0;
}

/// The program inherits these.
Result<> redirect_streams(const std::string& printed) {
  const File nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
  RWD_LET(file, File::create(printed));
  if (dup2(nothing.descriptor(), STDIN_FILENO) < 0 || dup2(file.descriptor(), STDOUT_FILENO) < 0 ||
      dup2(file.descriptor(), STDERR_FILENO) < 0)
    return io_error(printed, "write");
  return {};
}

std::string last_words(const std::string& printed) {
  constexpr std::streamoff most_bytes = 600;
  std::ifstream file(printed, std::ios::ate);
  file.seekg(std::max<std::streamoff>(file.tellg() - most_bytes, 0));
  std::string text(std::istreambuf_iterator<char>(file), {});
  text.erase(text.find_last_not_of(" \r\n") + 1);
  return text.empty()
             ? ""
             : "\nThe end of what it printed:\n  " + replace_all(valid_utf8(text), "\n", "\n  ");
}

class Trial {
 public:
  Trial(const SweptProgram& program, std::uint64_t seed, ProgramInterleaving interleaving,
        const TrialFolder& folder, const Progress& alive)
      : program_(program),
        folder_(folder),
        alive_(alive),
        imposed_(interleaving, seed, children_, program.one_core_path) {
    for (const std::string& word : program.command)
      command_.push_back(
          replace_all(replace_all(word, "{seed}", std::to_string(seed)), "{out}", folder.out()));
  }

  Report run() {
    const Result<> ran = program_.mentions("{out}") ? run_plainly() : run_preloaded();
    // What a game's own recorder had written before a crash may show where the run went wrong.
    if (const std::string partial = folder_.out() + ".partial"; !ran && has_content(partial))
      static_cast<void>(recover(partial, folder_.out()));
    Report report = imposed_.facts();
    if (!ran) {
      report.failure = ran.error();
    } else if (imposed_.has_missed()) {
      report.failure = fail(
          Reason::NoEvidence,
          "{} could not be paused. Let it play for longer, or leave slow out of --interleavings.",
          quote(command_[0]));
    }
    return report;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Called all the time while the program runs.
  Result<> supervise() {
    if (getppid() != sweep_) {
      children_.end();
      kill(0, SIGKILL);
    }
    RWD_TRY(alive_(no_tick, 0));
    if (Clock::now() - start_ < program_.timeout + imposed_.paused() ||
        children_.signal(SIGKILL) == 0)
      return {};
    return fail(Reason::Hang, "{} did not end within {} s. If it needs longer, raise --timeout.{}",
                quote(command_[0]), program_.timeout.count(),
                program_.mentions("{out}") ? "" : " If it never ends, give --ticks.");
  }

  Result<> run_plainly() {
    RWD_LET(process, launch({.arguments = command_}));
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
      RWD_TRY(supervise());
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (const Exit exit = exit_from(status); exit.status != 0)
      return program_failure(command_[0], exit);
    if (has_content(folder_.out())) return {};
    return fail(Reason::NoOutput, "{} wrote nothing to {{out}}.{}", quote(command_[0]),
                has_content(folder_.out() + ".partial")
                    ? " Its recorder was never closed."
                    : " It must write to exactly that path, before it exits.");
  }

  Result<> run_preloaded() {
    const ProgramReport recorded =
        record_program(command_, folder_.preloaded(),
                       {.preload_path = program_.preload_path,
                        .recorder = {.name = std::filesystem::path(command_[0]).filename()},
                        .ticks = program_.ticks,
                        .progress = [this](Tick, Tick) { return supervise(); },
                        .lifetime = Lifetime::Temporary});
    std::optional<Error> failure = recorded.failure;
    if (!failure) return {};
    if (const auto world = parse_integer(value_in(failure->facts, "world"))) {
      failure->message = replace_all(
          failure->message, path_of_world(folder_.preloaded(), static_cast<int>(*world)) + ':',
          fmt::format("world {}:", *world));
    }
    if (!recorded.saw_no_world) return *failure;
    return Error{Reason::NoOutput, failure->message + " Any program can write a log to {out}."};
  }

  const SweptProgram& program_;
  const TrialFolder& folder_;
  const Progress& alive_;
  std::vector<std::string> command_;
  pid_t sweep_ = getppid();
  ChildProcesses children_;
  ImposedInterleaving imposed_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace

bool SweptProgram::mentions(std::string_view placeholder) const {
  return std::ranges::any_of(command, [&](const std::string& word) {
    return word.find(placeholder) != std::string::npos;
  });
}

std::vector<std::string> TrialFolder::runs() const {
  if (has_content(out())) return {out()};
  std::vector<std::string> files;
  for (int world = 1;; ++world) {
    const std::string file = path_of_world(preloaded(), world);
    if (!has_content(file) && !has_content(file + ".partial")) return files;
    files.push_back(has_content(file) ? file : file + ".partial");
  }
}

Report run_trial(const SweptProgram& program, std::uint64_t seed, ProgramInterleaving interleaving,
                 const TrialFolder& folder, const Progress& alive) {
  static_cast<void>(alive(no_tick, 0));
  // A worker would end its group on this. But the program may send it, and if the sweep has died, a
  // daemon must be ended too. A handler, unlike SIG_IGN, does not pass to the program.
  std::signal(SIGTERM, [](int /*signal*/) {});
  Report report;
  const Stopwatch watch;
  // A program that ends within a moment may escape its first pause by chance.
  do {
    std::error_code error;
    std::filesystem::remove_all(folder.path(), error);
    if (!std::filesystem::create_directory(folder.path(), error))
      return io_error(folder.path(), "create", error.value());
    RWD_TRY(redirect_streams(folder.printed()));
    report = Trial(program, seed, interleaving, folder, alive).run();
  } while (report.failure && report.failure->reason == Reason::NoEvidence && watch.seconds() < 1);
  if (report.failure) report.failure->message += last_words(folder.printed());
  return report;
}

}  // namespace rwd
