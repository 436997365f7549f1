#pragma once

#include <chrono>
#include <functional>

#include "check/present/report.h"
#include "check/process/child.h"

namespace rwd {

struct WorkerOptions {
  int jobs = 1;
  /// A task that reports no progress for this long is killed.
  std::chrono::seconds timeout{60};
  Progress progress = no_progress;
};

/// What a task brings back. A report's findings and notes do not travel.
struct TaskResult {
  Report report{};
  std::vector<std::uint64_t> digests{};
  Tick failed_tick = 0;  ///< Where the run failed, if it did.
  int answer = 0;        ///< For a task whose result is one number, such as an exit status.
  double seconds = 0;    ///< How long the task took. `run_in_workers` sets it.
};

/// Runs in a forked process. It calls `alive` after each step, with its latest tick or `no_tick`.
using Task = std::function<TaskResult(std::size_t index, const Progress& alive)>;

/// Runs tasks 0 to `count` - 1, each in its own process, and gives `take` their results in that
/// order. One that crashes or hangs fails alone, with `engine_fault` or `hang` and its tick.
/// The calling process must have no other threads.
Result<> run_in_workers(std::size_t count, const Task& task,
                        const std::function<void(std::size_t, TaskResult)>& take,
                        const WorkerOptions& options);

}  // namespace rwd
