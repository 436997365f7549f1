#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "check/present/report.h"

namespace rwd::cli {

/// Writes a line for a person to standard error, with control characters made harmless.
void tell(std::string_view message);

/// Writes to standard output at once. False if it could not.
bool print(std::string_view text);

/// The handler of Ctrl-C and SIGTERM. The first only sets `interrupted`, and one that comes later
/// ends the process.
void on_interrupt(int signal);
[[nodiscard]] bool interrupted();
[[nodiscard]] bool interrupted_by_ctrl_c();

/// Shows progress on a terminal, once the work has lasted long enough to need it.
class ProgressLine {
 public:
  explicit ProgressLine(std::string label);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  /// Fails with `interrupted` after Ctrl-C.
  Result<> update(std::int64_t done, std::int64_t total);

 private:
  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace rwd::cli
