#pragma once

#include <vector>

#include <sys/types.h>

namespace rwd {

/// The processes that this one starts from now on, and all that they start in turn, even those that
/// leave their group or lose their parent. None outlives this object.
class ChildProcesses {
 public:
  ChildProcesses();
  ChildProcesses(const ChildProcesses&) = delete;
  ChildProcesses& operator=(const ChildProcesses&) = delete;
  ~ChildProcesses() { end(); }

  /// Parents first. Returns how many of them were running, and could be sent it.
  std::size_t signal(int number) const;

  /// Kills them all, and waits until they are gone.
  void end() const;

 private:
  [[nodiscard]] std::vector<pid_t> own_children() const;

  std::vector<pid_t> inherited_;  // Such as the `tee` of a shell's `> >(tee log)`.
};

}  // namespace rwd
