#include "check/process/process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "file/file.h"

namespace rwd {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> settings) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    const auto sets_it = [&](const std::string& setting) { return setting.starts_with(name); };
    if (std::ranges::none_of(settings, sets_it)) settings.emplace_back(inherited);
  }
  return settings;
}

}  // namespace

std::string Exit::text() const {
  if (signal == hidden_signal) return "was ended by a signal";
  if (signal == 0) return fmt::format("exited with status {}", status);
  return "was ended by " + signal_text(signal);
}

std::string signal_text(int signal) {
  return fmt::format("signal {} ({})", signal, strsignal(signal));
}

Exit exit_from(int wait_status) {
  if (WIFSIGNALED(wait_status)) return {128 + WTERMSIG(wait_status), WTERMSIG(wait_status)};
  return {WEXITSTATUS(wait_status), 0};
}

Result<Pipe> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return io_error("a pipe", "open");
  return Pipe{{ends[0], "a pipe"}, {ends[1], "a pipe"}};
}

std::string prepended(const char* name, const std::string& first) {
  const char* rest = std::getenv(name);
  return fmt::format("{}={}{}{}", name, first, rest != nullptr ? ":" : "",
                     rest != nullptr ? rest : "");
}

std::vector<std::string> settings_to_preload(const std::string& library) {
  // AddressSanitizer otherwise insists on being loaded first.
  std::vector settings{prepended("ASAN_OPTIONS", "verify_asan_link_order=0")};
  // LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not. But launch scripts often replace
  // that.
  const std::filesystem::path path = library;
  const bool has_space = library.find(' ') != std::string::npos;
  settings.push_back(prepended("LD_PRELOAD", has_space ? path.filename() : path));
  if (has_space) settings.push_back(prepended("LD_LIBRARY_PATH", path.parent_path()));
  return settings;
}

Result<pid_t> launch(const Launch& what) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int source : {what.input, what.output, what.errors}) {
    if (source != target) posix_spawn_file_actions_adddup2(&actions, source, target);
    ++target;
  }
  // An ignored signal would stay ignored in the program.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  pid_t process = 0;
  const std::vector<std::string> environment = environment_with(what.environment);
  const int error = posix_spawnp(&process, what.arguments.at(0).c_str(), &actions, &attributes,
                                 c_strings(what.arguments).data(), c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return io_error(what.arguments[0], "run", error);
  return process;
}

Exit wait_for(pid_t process) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  return exit_from(status);
}

}  // namespace rwd
