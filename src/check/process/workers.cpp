#include "check/process/workers.h"

#include <map>

#include "check/process/wire.h"

namespace rwd {
namespace {

WireMessage to_reply(TaskResult result) {
  WireMessage reply = to_message(result.report);
  reply.ticks.digests = std::move(result.digests);
  reply.failed_tick = result.failed_tick;
  reply.answer = result.answer;
  return reply;
}

TaskResult result_in(WireMessage reply) {
  return {report_in(reply), std::move(reply.ticks.digests), reply.failed_tick, reply.answer};
}

}  // namespace

Result<> run_in_workers(std::size_t count, const Task& task,
                        const std::function<void(std::size_t, TaskResult)>& take,
                        const WorkerOptions& options) {
  std::map<std::size_t, Child> running;
  std::map<std::size_t, TaskResult> finished;
  for (std::size_t started = 0, taken = 0; taken < count;) {
    for (; started < count && std::ssize(running) < options.jobs; ++started) {
      const Result<> forked = running[started].fork([&](const WireMessage&, const Progress& alive) {
        return to_reply(task(started, alive));
      });
      if (forked) continue;
      // Short of processes or descriptors, fewer jobs will do.
      running.erase(started);
      if (running.empty()) return forked.error();
      break;
    }

    std::vector<Child*> children;
    children.reserve(running.size());
    for (auto& [index, child] : running) children.push_back(&child);
    Child::wait_for_any(children);
    for (auto next = running.begin(); next != running.end();) {
      if (std::optional<WireMessage> reply = next->second.poll(options.timeout)) {
        TaskResult& result = finished[next->first] = result_in(*std::move(reply));
        result.seconds = next->second.age.seconds();
        next = running.erase(next);
      } else {
        ++next;
      }
    }

    while (auto next = finished.extract(taken)) take(taken++, std::move(next.mapped()));
    RWD_TRY(options.progress(static_cast<std::int64_t>(taken), static_cast<std::int64_t>(count)));
  }
  return {};
}

}  // namespace rwd
