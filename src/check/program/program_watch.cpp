#include "check/program/program_watch.h"

#include <csignal>
#include <filesystem>
#include <set>
#include <thread>

#include <sys/wait.h>

#include "base/text.h"
#include "check/program/preload_protocol.h"

namespace rwd {
namespace {

constexpr std::chrono::milliseconds poll_interval(10);
constexpr int patience_polls = 300;

}  // namespace

std::optional<Error> ProgramWatch::wait(const Progress& progress,
                                        const std::function<bool()>& was_ctrl_c) {
  std::optional<Error> stop;
  for (int polls_since_asked = 0;
       reap() && is_awaited() && polls_since_asked < 2 * patience_polls;) {
    std::this_thread::sleep_for(poll_interval);
    if (!stop) {
      const Result<> going = progress(0, 0);
      if (going) continue;
      stop = going.error();
      if (was_ctrl_c()) polls_since_asked = -patience_polls;
    }
    if (polls_since_asked == 0) signal_all(SIGTERM);
    if (polls_since_asked++ == patience_polls) signal_all(SIGKILL);
  }
  read_new_claims();
  return stop;
}

Exit ProgramWatch::exit() const {
  return exits_.contains(program_) ? exits_.at(program_) : Exit{128 + SIGKILL, SIGKILL};
}

std::optional<Exit> ProgramWatch::bad_exit() const {
  if (exit().status != 0) return exit();
  for (const pid_t game : claimants_) {
    if (const auto known = exits_.find(game); known != exits_.end()) {
      if (known->second.status != 0) return known->second;
      continue;
    }
    std::error_code unmarked;
    const std::string mark =
        std::filesystem::read_symlink(preload::status_path(folder_, game), unmarked);
    if (unmarked || mark == "0") continue;
    const std::optional<std::int64_t> status = parse_integer(mark);
    return status ? Exit{static_cast<int>(*status)} : Exit{.signal = Exit::hidden_signal};
  }
  return std::nullopt;
}

int ProgramWatch::signal_of(int world) const {
  if (const auto known = exits_.find(claimants_.at(world - 1)); known != exits_.end())
    return known->second.signal;
  // A launch script saw the game end. A shell passes on the signal that ended its last command as
  // 128 plus the signal's number.
  if (claimants_.at(world - 1) != claimants_.back()) return 0;
  const int signal = exit().status - 128;
  return signal > 0 && signal < NSIG ? signal : 0;
}

/// Returns whether any descendant is left.
bool ProgramWatch::reap() {
  for (int status = 0;;) {
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (ended <= 0) return ended == 0;
    exits_.emplace(ended, exit_from(status));
  }
}

void ProgramWatch::read_new_claims() {
  for (std::error_code error;;) {
    const std::string target =
        std::filesystem::read_symlink(preload::claim_path(folder_, world_count() + 1), error);
    if (error) return;
    claimants_.push_back(static_cast<pid_t>(parse_integer(target).value_or(0)));
  }
}

/// What is left after the program may be a game that is still starting, or only a daemon.
bool ProgramWatch::is_awaited() {
  if (!exits_.contains(program_)) return true;
  read_new_claims();
  const auto is_alive = [](pid_t game) { return game > 1 && kill(game, 0) == 0; };
  if (std::any_of(claimants_.rbegin(), claimants_.rend(), is_alive)) polls_without_world_ = 0;
  return ++polls_without_world_ < patience_polls;
}

void ProgramWatch::signal_all(int signal) {
  read_new_claims();
  std::set<pid_t> processes(claimants_.begin(), claimants_.end());
  processes.insert(program_);
  for (const pid_t process : processes) {
    // Process ids are reused, so signal one only while it is still our child's.
    siginfo_t info{};
    if (waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0) kill(process, signal);
  }
}

}  // namespace rwd
