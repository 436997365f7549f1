// What check/process does with child processes on Linux.

#include "check/process/workers.h"
#include "check/scenario_run/handover.h"
#include "check/windows/needs_linux.h"

namespace rwd {

/// One task after another, with no timeout.
Result<> run_in_workers(std::size_t count, const Task& task,
                        const std::function<void(std::size_t, TaskResult)>& take,
                        const WorkerOptions& options) {
  const auto total = static_cast<std::int64_t>(count);
  for (std::int64_t done = 0; done < total;) {
    const auto index = static_cast<std::size_t>(done);
    take(index, task(index, [&](Tick, Tick) { return options.progress(done, total); }));
    RWD_TRY(options.progress(++done, total));
  }
  return {};
}

Result<> hand_over(const Scenario& /*scenario*/, Keyframe& /*keyframe*/, Tick /*end*/,
                   TickSink& /*sink*/) {
  return needs_linux("the process interleaving");
}

/// A recording's signal is one of Linux, whose names this system does not have.
std::string signal_text(int signal) { return fmt::format("signal {}", signal); }

}  // namespace rwd
