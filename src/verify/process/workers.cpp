#include "verify/process/workers.h"

#include <array>
#include <atomic>
#include <csignal>
#include <list>
#include <map>

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "record/format/codec.h"
#include "record/format/file.h"
#include "snapshot/base/fail.h"
#include "verify/process/process.h"
#include "verify/process/wire.h"

namespace rwd {
namespace {

using Clock = std::chrono::steady_clock;

/// In memory that is shared with a worker, so that it is known after a crash.
struct Pulse {
  std::atomic<Tick> tick;
  std::atomic<std::uint64_t> beats;
};

/// One task's process. Destroying it ends the process and all that it started.
class Worker {
 public:
  explicit Worker(std::size_t index) : index_(index) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    if (process_ > 0) end();
    if (pulse_ != MAP_FAILED) munmap(pulse_, sizeof *pulse_);
  }

  Result<> start(const Task& task) {
    if (pulse_ == MAP_FAILED) return io_error("a worker", "start");
    RWD_LET(pipe, open_pipe());
    pipe_ = std::move(pipe.reading);
    process_ = fork();
    if (process_ < 0) return io_error("a worker", "start");
    // Both sides do this, since either may run first.
    if (setpgid(process_, process_) != 0 && process_ == 0) _exit(1);
    if (process_ == 0) work(task, pipe.writing);
    return {};
  }

  /// Reads what has come, and returns the result once there is one.
  std::optional<TaskResult> poll(bool readable, std::chrono::seconds timeout) {
    if (readable) {
      std::array<std::byte, 65536> bytes{};
      const Result<std::size_t> count = pipe_.read(bytes);
      if (!count || *count == 0) return finish();
      received_.insert(received_.end(), bytes.begin(), bytes.begin() + *count);
    }
    if (const std::uint64_t beats = pulse_->beats;
        std::exchange(last_beats_, beats) != beats || readable)
      last_alive_ = Clock::now();
    if (Clock::now() - last_alive_ < timeout) return std::nullopt;
    end();
    return failed(Reason::Hang, fmt::format("made no progress for {} s", timeout.count()));
  }

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] int descriptor() const { return pipe_.descriptor(); }

 private:
  [[noreturn]] void work(const Task& task, File& output) const noexcept {
    // However the parent goes, this process goes too, with all that it started.
    std::signal(SIGTERM, [](int /*signal*/) { kill(0, SIGKILL); });
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const Progress beat = [this](Tick tick, Tick) {
      pulse_->tick = tick;
      ++pulse_->beats;
      return Result<>();
    };
    const TaskResult result = within_memory([&] { return task(index_, beat); });
    WireMessage message = to_message(result.report);
    message.ticks.digests = result.digests;
    Buffer bytes;
    if (const Result<> encoded = encode(message, bytes); !encoded)
      static_cast<void>(encode(to_message(encoded.error()), bytes));
    _exit(output.write(bytes) ? 0 : 1);
  }

  Exit end() {
    kill(-process_, SIGKILL);
    return wait_for(std::exchange(process_, 0));
  }

  TaskResult finish() {
    // The pipe closes only as the process ends, so its status is already fixed.
    const Exit exit = end();
    WireMessage message;
    if (!decode(received_, message)) return failed(Reason::EngineFault, exit.text());
    return {report_in(message), std::move(message.ticks.digests)};
  }

  [[nodiscard]] TaskResult failed(Reason reason, std::string_view how) const {
    if (pulse_->tick == no_tick) return {fail(reason, "the run {}.", how)};
    const Tick tick = pulse_->tick + 1;
    return {with_facts(fail(reason, "tick {}: the run {}.", tick, how), {{"tick", tick}})};
  }

  std::size_t index_;
  Pulse* pulse_ = static_cast<Pulse*>(
      mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  pid_t process_ = 0;
  File pipe_{-1, ""};
  Buffer received_;
  std::uint64_t last_beats_ = 0;
  Clock::time_point last_alive_ = Clock::now();
};

}  // namespace

Result<> run_in_workers(std::size_t count, const Task& task,
                        const std::function<void(std::size_t, TaskResult)>& take,
                        const WorkerOptions& options) {
  std::list<Worker> workers;
  std::map<std::size_t, TaskResult> finished;
  for (std::size_t started = 0, taken = 0; taken < count;) {
    for (; started < count && std::ssize(workers) < options.jobs; ++started) {
      const Result<> running = workers.emplace_back(started).start(task);
      if (running) continue;
      // Short of processes or descriptors, fewer jobs will do.
      workers.pop_back();
      if (workers.empty()) return running.error();
      break;
    }

    std::vector<pollfd> pipes;
    for (const Worker& worker : workers) pipes.push_back({worker.descriptor(), POLLIN, 0});
    poll(pipes.data(), pipes.size(), 100);
    workers.remove_if([&, pipe = pipes.begin()](Worker& worker) mutable {
      std::optional<TaskResult> result = worker.poll((pipe++)->revents != 0, options.timeout);
      return result && finished.emplace(worker.index(), *std::move(result)).second;
    });

    while (auto next = finished.extract(taken)) take(taken++, std::move(next.mapped()));
    RWD_TRY(options.progress(static_cast<std::int64_t>(taken), static_cast<std::int64_t>(count)));
  }
  return {};
}

}  // namespace rwd
