#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "base/progress.h"
#include "check/process/process.h"
#include "check/process/stopwatch.h"
#include "file/file.h"
#include "schema/worker.h"

namespace rwd {

inline constexpr Tick no_tick = -1;

/// A process of Rewind's own that does one job and replies with one message. If it crashes or
/// hangs, the reply is made up here: an `engine_fault` or a `hang`, with the tick that it was at.
class Child {
 public:
  /// It calls `alive` after each step, with its latest tick or `no_tick`.
  using Job = std::function<WireMessage(WireMessage request, const Progress& alive)>;

  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Ends the process and all that it started.
  ~Child();

  /// Runs the job in a fork, with an empty request. This process must have no other threads.
  Result<> fork(const Job& job);

  /// Starts this program anew with one argument. On seeing that, its main must call `serve_parent`.
  Result<> launch_anew(std::string_view argument, const WireMessage& request);

  /// The other end of `launch_anew`. Returns an exit status only if there is no request.
  [[nodiscard]] static int serve_parent(const Job& job);

  /// Waits up to a tenth of a second for any of the children to have something to `poll`.
  static void wait_for_any(std::span<Child* const> children);

  /// The reply, once it is whole. A child that has made no step for `timeout` has hung.
  std::optional<WireMessage> poll(std::chrono::seconds timeout);

  /// How many steps it has made.
  [[nodiscard]] std::uint64_t beats() const;

  const Stopwatch age;

 private:
  struct Pulse;
  using Clock = std::chrono::steady_clock;

  Result<File> prepare(int shared_file);
  [[noreturn]] static void work(const Job& job, WireMessage request, Pulse& pulse,
                                File& output) noexcept;
  Exit end();
  [[nodiscard]] WireMessage failed(Reason reason, std::string_view how) const;

  Pulse* pulse_ = nullptr;
  pid_t process_ = 0;
  File pipe_{-1, ""};
  bool readable_ = false;
  Buffer received_;
  std::uint64_t last_beats_ = 0;
  Clock::time_point last_alive_ = Clock::now();
};

}  // namespace rwd
