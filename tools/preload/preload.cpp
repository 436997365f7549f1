// Takes the place of b2World::Step in a program that knows nothing of Rewind. It loads into every
// child of that program too, so it does nothing before the first step, and nothing at exit.

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rwd/core/file.h"
#include "rwd/core/text.h"
#include "rwd/embed/preload_protocol.h"
#include "rwd/embed/recorder.h"
#include "rwd/physics/layout_probe.h"
#include "rwd/recording/codec.h"
#include "rwd/verify/wire.h"

namespace rwd::preload {
namespace {

using StepFunction = void(b2World*, float, int, int);
using Destructor = void(b2World*);

StepFunction* real_step() {
  static auto* const step =
      reinterpret_cast<StepFunction*>(dlsym(RTLD_NEXT, "_ZN7b2World4StepEfii"));
  return step;
}

/// Set while Rewind's own code runs, whose calls of Step come here too.
thread_local bool inside_rewind = false;

struct InsideRewind {
  InsideRewind() { inside_rewind = true; }
  InsideRewind(const InsideRewind&) = delete;
  ~InsideRewind() { inside_rewind = false; }
};

/// Read as the library loads, since a program may clear its environment.
struct Orders {
  static std::string text(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  }

  std::string folder = text(folder_variable);
  Tick ticks = parse_integer(text(ticks_variable)).value_or(0);
  RecorderOptions options{text(name_variable), parse_integer(text(interval_variable)).value_or(0),
                          1, text(full_tape_variable) == "1" ? Tape::Full : Tape::Near,
                          /*keep_file_open=*/false};
};

const Orders& orders() {
  static const Orders& read = *new Orders;  // Never destroyed: threads may step during exit.
  return read;
}

[[maybe_unused]] const Orders& read_at_load = orders();

class RecordedWorld {
 public:
  explicit RecordedWorld(b2World& world) : world_(world) {
    const std::string process = std::to_string(getpid());
    while (symlink(process.c_str(), claim_path(orders().folder, ++number_).c_str()) != 0) {
      if (errno == EEXIST) continue;
      std::perror("rewind-cli: a world cannot be recorded");
      return;
    }
    static const Result<> compatible =
        check_loaded_box2d(reinterpret_cast<const void*>(real_step()));
    if (!compatible) {
      report(compatible.error());
      return;
    }
    recorder_.emplace(world, journal_path(orders().folder, number_), orders().options);
  }

  void step(float time_step, int velocity_iterations, int position_iterations) {
    if (recorder_) {
      recorder_->step(time_step, velocity_iterations, position_iterations);
      if (const Result<> status = recorder_->status(); !status) {
        report(status.error());
        recorder_.reset();
      }
    } else {
      real_step()(&world_, time_step, velocity_iterations, position_iterations);
    }
    // A program that could not be recorded at all is left alone.
    if (++steps_ == orders().ticks && was_recording()) {
      // Exit handlers would run under the feet of the program's threads.
      std::fflush(nullptr);
      _exit(0);
    }
  }

 private:
  [[nodiscard]] bool was_recording() const { return recorder_ || stopped_midway_; }

  void report(const Error& error) {
    stopped_midway_ = recorder_.has_value();
    Buffer bytes;
    const std::string folder = failure_path(orders().folder, number_);
    mkdir(folder.c_str(), 0777);
    Result<File> file = File::create(folder + message_name);
    if (file && encode(to_message(error), bytes)) static_cast<void>(file->write(bytes));
  }

  b2World& world_;
  int number_ = 0;
  std::optional<Recorder> recorder_;
  Tick steps_ = 0;
  bool stopped_midway_ = false;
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
    return worlds_.try_emplace(&world, world).first->second;
  }

  void drop(const b2World& world) {
    const std::scoped_lock lock(mutex_);
    worlds_.erase(&world);
  }

 private:
  pid_t process_ = getpid();
  std::mutex mutex_;
  std::map<const b2World*, RecordedWorld> worlds_;
};

void destroy(b2World* world, const char* symbol) {
  if (!inside_rewind && !orders().folder.empty()) Worlds::of_this_process().drop(*world);
  reinterpret_cast<Destructor*>(dlsym(RTLD_NEXT, symbol))(world);
}

}  // namespace

// Exported under the names of Box2D's own.
// NOLINTBEGIN(misc-use-internal-linkage)
void step_world(b2World* world, float time_step, int velocity_iterations,
                int position_iterations) asm("_ZN7b2World4StepEfii");
void destroy_world(b2World* world) asm("_ZN7b2WorldD1Ev");
void destroy_base_world(b2World* world) asm("_ZN7b2WorldD2Ev");

void step_world(b2World* world, float time_step, int velocity_iterations, int position_iterations) {
  if (inside_rewind || orders().folder.empty())
    return real_step()(world, time_step, velocity_iterations, position_iterations);
  const InsideRewind inside;
  const int saved_errno = errno;
  Worlds::of_this_process().find(*world).step(time_step, velocity_iterations, position_iterations);
  errno = saved_errno;
}

void destroy_world(b2World* world) { destroy(world, "_ZN7b2WorldD1Ev"); }
void destroy_base_world(b2World* world) { destroy(world, "_ZN7b2WorldD2Ev"); }
// NOLINTEND(misc-use-internal-linkage)

}  // namespace rwd::preload
