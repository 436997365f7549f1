#include <csignal>
#include <filesystem>

#include <sys/stat.h>
#include <unistd.h>

#include "check/program/program_interleaving.h"
#include "check/scenario_run/handover.h"

#include "platform.h"
#include "terminal.h"

namespace rwd::cli {

const std::string& program_name() {
  static const std::string name = program_invocation_name;
  return name;
}

int usable_jobs() { return std::max(usable_cores(), 1); }

bool is_standard_output(const std::string& path) {
  struct stat named{};
  struct stat output{};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         !S_ISCHR(named.st_mode) && named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

}  // namespace rwd::cli

int main(int argc, char** argv) {
  // Unlike `signal`, this lets an interrupt end a read that is waiting.
  struct sigaction action{};
  action.sa_handler = rwd::cli::on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // A file size limit should be an `io` error like a full disk, not the end of the process.
  std::signal(SIGXFSZ, SIG_IGN);
  // If that were inherited as ignored, no child's exit status could be read.
  std::signal(SIGCHLD, SIG_DFL);

  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() == 1 && arguments[0] == rwd::handover_argument) return rwd::serve_handover();
  if (std::filesystem::path(argv[0]).filename() == "rewind-gate")
    arguments.insert(arguments.begin(), "gate");
  return rwd::cli::run_command_line(arguments);
}
