#include "terminal.h"

#include <atomic>
#include <csignal>
#include <cstdio>

#include <unistd.h>

#include "base/fail.h"

namespace rwd::cli {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

using Clock = std::chrono::steady_clock;

std::atomic<Clock::time_point> first_interrupt{};
std::atomic<bool> heard_ctrl_c = false;

}  // namespace

void tell(std::string_view message) {
  std::string line = isatty(STDERR_FILENO) != 0 ? clear_line : "";
  for (const char letter : message) {
    const bool control =
        (static_cast<unsigned char>(letter) < 0x20 && letter != '\n') || letter == 0x7f;
    line += control ? '?' : letter;
  }
  std::fputs((line + '\n').c_str(), stderr);
}

bool print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
         std::fflush(stdout) == 0;
}

/// `timeout` signals a process and then its group, and both are meant as one request.
void on_interrupt(int signal) {
  if (signal == SIGINT) heard_ctrl_c = true;
  Clock::time_point first{};
  if (first_interrupt.compare_exchange_strong(first, Clock::now())) return;
  if (Clock::now() - first < std::chrono::milliseconds(500)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool interrupted() { return first_interrupt.load() != Clock::time_point(); }

bool interrupted_by_ctrl_c() { return heard_ctrl_c; }

ProgressLine::ProgressLine(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs(clear_line, stderr);
}

Result<> ProgressLine::update(std::int64_t done, std::int64_t total) {
  if (interrupted()) return fail(Reason::Interrupted, "interrupted.");
  if (!on_terminal_ || done == 0) return {};
  const auto now = Clock::now();
  if (now - last_shown_ < std::chrono::milliseconds(200)) return {};
  last_shown_ = now;
  shown_ = true;
  const std::string share = total > 0 ? fmt::format(" of {} ({}%)", total, 100 * done / total) : "";
  std::fputs(fmt::format("{}{}: {}{}", clear_line, label_, done, share).c_str(), stderr);
  return {};
}

}  // namespace rwd::cli
