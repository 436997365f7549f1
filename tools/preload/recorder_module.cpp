// Records the worlds that the preload hands over. It does nothing at exit: every step is in its
// spool already.

#include "recorder_module.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/never_destroyed.h"
#include "base/text.h"
#include "box2d2/live/linked_build.h"
#include "box2d2/live/world_tag.h"
#include "check/process/wire.h"
#include "check/program/preload_protocol.h"
#include "file/codec.h"
#include "file/file.h"
#include "ring/recorder/world_recording.h"
#include "run/float_mode.h"

namespace rwd::preload {
namespace {

struct Orders {
  std::string folder;
  Tick ticks = 0;
  RecorderOptions options{.flush_interval = 1, .keep_file_open = false};
};

Orders parse_orders(const char* folder, std::string_view text) {
  const auto next_number = [&] {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return parse_integer(word).value_or(0);
  };
  Orders parsed{folder, next_number()};
  parsed.options.keyframe_interval = next_number();
  parsed.options.tape = static_cast<Tape>(next_number());
  parsed.options.name = text;
  return parsed;
}

constinit std::atomic<const Orders*> given_orders = nullptr;

const Orders& orders() { return *given_orders; }

/// Claims have no gaps, so doubling and then halving finds their end in few looks.
int first_unclaimed_number() {
  const auto is_claimed = [](int number) {
    struct stat ignored{};
    return lstat(claim_path(orders().folder, number).c_str(), &ignored) == 0;
  };
  int stride = 1;
  while (is_claimed(stride)) stride *= 2;
  int claimed = 0;
  while ((stride /= 2) > 0) {
    if (is_claimed(claimed + stride)) claimed += stride;
  }
  return claimed + 1;
}

std::optional<int> claim_number() {
  const std::string process = std::to_string(getpid());
  for (int number = first_unclaimed_number();; ++number) {
    if (symlink(process.c_str(), claim_path(orders().folder, number).c_str()) == 0) return number;
    if (errno == EEXIST) continue;
    std::perror("rewind-cli: a world cannot be recorded");
    return std::nullopt;
  }
}

class RecordedWorld {
 public:
  explicit RecordedWorld(b2World& world) : number_(claim_number()) {
    if (number_) {
      recording_.emplace(world, spool_path(orders().folder, *number_), orders().options,
                         WorldRecording::Rollbacks::Record);
      recording_->lifetime = Lifetime::Temporary;
    }
  }

  /// Whether a call of Step is to go straight to Box2D. The recording's own call does.
  [[nodiscard]] bool is_left_alone() const { return stepping_ || !recording_; }

  void step(float time_step, int velocity_iterations, int position_iterations) {
    {
      // A callback may throw.
      const std::unique_ptr<bool, void (*)(bool*)> reset(&(stepping_ = true),
                                                         [](bool* flag) { *flag = false; });
      recording_->step({time_step, velocity_iterations, position_iterations, current_float_mode()});
    }
    if (!recording_->status() && !std::exchange(reported_, true))
      report(recording_->status().error());
    if (++steps_ == orders().ticks) {
      // Exit handlers would run under the feet of the program's threads, so only flush. That must
      // not wait for the lock of a thread that is reading standard input.
      __fsetlocking(stdin, FSETLOCKING_BYCALLER);
      std::fflush(nullptr);
      _exit(0);
    }
  }

 private:
  void report(const Error& error) const {
    Buffer bytes;
    const std::string folder = failure_path(orders().folder, *number_);
    mkdir(folder.c_str(), 0777);
    Result<File> file = File::create(folder + message_name);
    if (file && encode(to_message(error), bytes)) static_cast<void>(file->write(bytes));
  }

  std::optional<int> number_;
  std::optional<WorldRecording> recording_;
  Tick steps_ = 0;
  bool stepping_ = false;
  bool reported_ = false;
};

/// The worlds of one process.
class Worlds {
 public:
  /// A forked child gets a new one, and leaves its parent's recordings alone.
  static Worlds& of_this_process() {
    static std::atomic<Worlds*> current = nullptr;
    Worlds* worlds = current;
    if (worlds == nullptr || worlds->process_ != getpid()) {
      auto fresh = std::make_unique<Worlds>();
      if (current.compare_exchange_strong(worlds, fresh.get())) worlds = fresh.release();
    }
    return *worlds;
  }

  RecordedWorld& find(b2World& world) {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(is_marked_running_, true)) {
      [[maybe_unused]] const int made =
          symlink("running", status_path(orders().folder, process_).c_str());
    }
    return worlds_.try_emplace(&world, world).first->second;
  }

  /// The caller destroys it, so that other threads need not wait while its file is closed.
  auto take(const b2World* world) {
    const std::scoped_lock lock(mutex_);
    return worlds_.extract(world);
  }

 private:
  pid_t process_ = getpid();
  bool is_marked_running_ = false;
  std::mutex mutex_;
  std::map<const b2World*, RecordedWorld> worlds_;
};

const char* start(const char* version, const char* folder, const char* text) {
  static const Orders& parsed = *never_destroyed(parse_orders(folder, text));
  given_orders = &parsed;
  static const std::string& difference =
      *never_destroyed(version == box2d_version()
                           ? linked_box2d_difference()
                           : fmt::format("its version is {}, not {}", version, box2d_version()));
  return difference.empty() ? nullptr : difference.c_str();
}

void step(StepFunction* real_step, b2World* world, float time_step, int velocity_iterations,
          int position_iterations) {
  RecordedWorld* recorded = is_internal(*world) ? nullptr : &Worlds::of_this_process().find(*world);
  if (recorded == nullptr || recorded->is_left_alone())
    return real_step(world, time_step, velocity_iterations, position_iterations);
  recorded->step(time_step, velocity_iterations, position_iterations);
}

void end(const b2World* world) { Worlds::of_this_process().take(world); }

}  // namespace

extern "C" constinit const RecorderModule rwd_recorder_module{start, step, end};

}  // namespace rwd::preload
