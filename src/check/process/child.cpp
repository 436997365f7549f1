#include "check/process/child.h"

#include <array>
#include <atomic>
#include <csignal>

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/within_memory.h"
#include "check/process/wire.h"
#include "file/codec.h"

namespace rwd {

/// In memory that parent and child share, so that a step costs no system call, and the tick is
/// still known after a crash.
struct Child::Pulse {
  std::atomic<Tick> tick;
  std::atomic<std::uint64_t> beats;

  /// From the start of a file, or from no file if that is -1. Null on a failure.
  static Pulse* map(int file) {
    void* const memory = mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE,
                              MAP_SHARED | (file < 0 ? MAP_ANONYMOUS : 0), file, 0);
    return memory != MAP_FAILED ? static_cast<Pulse*>(memory) : nullptr;
  }
};

Child::~Child() {
  if (process_ > 0) end();
  if (pulse_ != nullptr) munmap(pulse_, sizeof *pulse_);
}

/// Returns the child's end of the pipe.
Result<File> Child::prepare(int shared_file) {
  pulse_ = Pulse::map(shared_file);
  if (pulse_ == nullptr) return io_error("a worker", "start");
  RWD_LET(pipe, open_pipe());
  pipe_ = std::move(pipe.reading);
  return std::move(pipe.writing);
}

Result<> Child::fork(const Job& job) {
  RWD_LET(output, prepare(-1));
  process_ = ::fork();
  if (process_ < 0) return io_error("a worker", "start");
  if (process_ == 0) work(job, {}, *pulse_, output);
  return {};
}

/// The child's standard input is a file that holds the pulse and then the request.
Result<> Child::launch_anew(std::string_view argument, const WireMessage& request) {
  Buffer bytes(sizeof(Pulse));
  RWD_TRY(encode(request, bytes));
  File input(memfd_create("rwd", MFD_CLOEXEC), "a file in memory");
  if (input.descriptor() < 0) return io_error("a worker", "start");
  RWD_TRY(input.write(bytes));
  RWD_LET(output, prepare(input.descriptor()));
  pulse_->tick = request.ticks.first_tick;
  RWD_LET(process, launch({.arguments = {"/proc/self/exe", std::string(argument)},
                           .input = input.descriptor(),
                           .output = output.descriptor()}));
  process_ = process;
  return {};
}

int Child::serve_parent(const Job& job) {
  const File input(STDIN_FILENO, "standard input");
  File output(STDOUT_FILENO, "standard output");
  const Result<Buffer> bytes = input.read_all();
  WireMessage request;
  if (!bytes || bytes->size() < sizeof(Pulse) ||
      !decode(Bytes(*bytes).subspan(sizeof(Pulse)), request))
    return 2;
  Pulse* const pulse = Pulse::map(input.descriptor());
  if (pulse == nullptr) return 2;
  work(job, std::move(request), *pulse, output);
}

void Child::work(const Job& job, WireMessage request, Pulse& pulse, File& output) noexcept {
  // However the parent goes, this process goes too, with all that it started.
  const pid_t parent = getppid();
  if (setpgid(0, 0) != 0) _exit(1);
  std::signal(SIGTERM, [](int /*signal*/) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(1);
  const Progress beat = [&](Tick tick, Tick) {
    pulse.tick = tick;
    ++pulse.beats;
    return Result<>();
  };
  Buffer bytes;
  const Result<> encoded =
      within_memory([&] { return encode(job(std::move(request), beat), bytes); });
  if (!encoded) {
    bytes.clear();
    static_cast<void>(encode(to_message(encoded.error()), bytes));
  }
  _exit(output.write(bytes) ? 0 : 1);
}

void Child::wait_for_any(std::span<Child* const> children) {
  std::vector<pollfd> pipes;
  for (const Child* child : children) pipes.push_back({child->pipe_.descriptor(), POLLIN, 0});
  ::poll(pipes.data(), pipes.size(), 100);
  for (std::size_t i = 0; i < pipes.size(); ++i) children[i]->readable_ = pipes[i].revents != 0;
}

std::optional<WireMessage> Child::poll(std::chrono::seconds timeout) {
  const bool readable = std::exchange(readable_, false);
  if (readable) {
    std::array<std::byte, 65536> bytes{};
    const Result<std::size_t> count = pipe_.read(bytes);
    if (!count || *count == 0) {
      // The pipe closes only as the process ends, so its status is already fixed.
      const Exit exit = end();
      WireMessage reply;
      return decode(received_, reply) ? reply : failed(Reason::EngineFault, exit.text());
    }
    received_.insert(received_.end(), bytes.begin(), bytes.begin() + *count);
  }
  if (const std::uint64_t now = beats(); std::exchange(last_beats_, now) != now || readable)
    last_alive_ = Clock::now();
  if (Clock::now() - last_alive_ < timeout) return std::nullopt;
  end();
  return failed(Reason::Hang, fmt::format("made no progress for {} s", timeout.count()));
}

std::uint64_t Child::beats() const { return pulse_->beats; }

Exit Child::end() {
  // It may not have made its process group yet.
  kill(process_, SIGKILL);
  kill(-process_, SIGKILL);
  return wait_for(std::exchange(process_, 0));
}

WireMessage Child::failed(Reason reason, std::string_view how) const {
  if (pulse_->tick == no_tick) return to_message(fail(reason, "the run {}.", how));
  const Tick tick = pulse_->tick + 1;
  WireMessage reply =
      to_message(with_facts(fail(reason, "tick {}: the run {}.", tick, how), {{"tick", tick}}));
  reply.failed_tick = tick;
  return reply;
}

}  // namespace rwd
