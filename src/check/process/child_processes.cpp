#include "check/process/child_processes.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "check/process/process.h"

namespace rwd {
namespace {

std::vector<std::filesystem::path> threads_of(pid_t process) {
  std::vector<std::filesystem::path> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
       thread != end; thread.increment(gone))
    threads.push_back(thread->path());
  return threads;
}

std::vector<pid_t> children_of(pid_t process) {
  std::vector<pid_t> children;
  for (const std::filesystem::path& thread : threads_of(process)) {
    std::ifstream list(thread / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

/// A process that has ended is listed, and takes signals, until its parent has waited for it.
bool has_ended(pid_t process) {
  return std::ranges::all_of(threads_of(process), [](const std::filesystem::path& thread) {
    std::string status;
    std::getline(std::ifstream(thread / "stat"), status, '\0');
    const std::size_t name_end = status.rfind(") ");
    return name_end == std::string::npos || status[name_end + 2] == 'Z';
  });
}

}  // namespace

ChildProcesses::ChildProcesses() : inherited_(children_of(getpid())) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::vector<pid_t> ChildProcesses::own_children() const {
  std::vector<pid_t> children = children_of(getpid());
  std::erase_if(children, [&](pid_t child) { return std::ranges::count(inherited_, child) != 0; });
  return children;
}

std::size_t ChildProcesses::signal(int number) const {
  std::vector<pid_t> found = own_children();
  std::size_t reached = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const bool was_running = !has_ended(found[i]);
    if (kill(found[i], number) == 0 && was_running) ++reached;
    std::ranges::copy(children_of(found[i]), std::back_inserter(found));
  }
  return reached;
}

void ChildProcesses::end() const {
  // The children of each one that ends become this process's own.
  for (bool has_ended_any = true; std::exchange(has_ended_any, false);) {
    for (const pid_t child : own_children()) {
      if (kill(child, SIGKILL) != 0) continue;
      wait_for(child);
      has_ended_any = true;
    }
  }
}

}  // namespace rwd
