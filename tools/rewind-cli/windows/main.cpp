#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "system/files.h"

#include "platform.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

/// Windows forgets a handler as it calls it.
void on_ctrl_c(int signal) {
  std::signal(signal, on_ctrl_c);
  on_interrupt(signal);
}

/// Makes the console show UTF-8 and obey the progress line's escapes, while the program runs.
class ConsoleSettings {
 public:
  ConsoleSettings() {
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(errors_, &mode_) != 0)
      SetConsoleMode(errors_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  ConsoleSettings(const ConsoleSettings&) = delete;
  ~ConsoleSettings() {
    SetConsoleMode(errors_, mode_);
    SetConsoleOutputCP(code_page_);
  }

 private:
  HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
  UINT code_page_ = GetConsoleOutputCP();
  DWORD mode_ = 0;
};

}  // namespace

const std::string& program_name() {
  static const std::string name = "rewind-cli";
  return name;
}

int usable_jobs() { return 1; }

// Windows has no path for it, and does not let a second writer open a file that it is redirected
// to.
bool is_standard_output(const std::string& /*path*/) { return false; }

}  // namespace rwd::cli

// NOLINTNEXTLINE(misc-use-internal-linkage)
int wmain(int argc, wchar_t** argv) {
  // Result lines end in the same byte everywhere.
  _setmode(_fileno(stdout), _O_BINARY);
  std::signal(SIGINT, rwd::cli::on_ctrl_c);
  const rwd::cli::ConsoleSettings console;
  std::vector<std::string> arguments;
  for (int i = 1; i < argc; ++i) arguments.push_back(rwd::system::to_text(argv[i]));
  return rwd::cli::run_command_line(arguments);
}
