#pragma once

#include <deque>
#include <mutex>
#include <shared_mutex>

#include "check/present/json.h"
#include "scenario/document/node.h"
#include "timeline/impl.h"

#include "branch_file.h"

namespace rwd::server {

/// A timeline that many threads use: changes take its write lock, and reads its read lock. Every
/// answer is the body of a response. It knows nothing of HTTP.
class ServedWorld {
 public:
  /// The timeline has just started from `source`, and `file` is what to call that.
  ServedWorld(std::size_t id, std::string file, std::unique_ptr<Timeline::Impl> timeline,
              const std::string& source);

  [[nodiscard]] const std::string& file() const { return file_; }

  Result<Json> status() const;
  Result<Json> window() const;
  Result<Json> snapshot(Tick tick) const;
  Result<std::string> instances(Tick tick) const;

  /// All that the page needs to show the cursor's tick, in one answer. It has the impacts after
  /// tick `since`, and no shapes if the page has `known_cast`.
  Result<Json> picture(std::optional<Tick> since, const std::string& known_cast) const;
  Result<Json> trace(Tick from) const;
  /// The window as a recording, and the whole branch.
  Result<std::string> recording() const;
  Result<std::string> branch() const;

  /// Readers get their turn between the ticks.
  Result<Json> advance(Tick ticks, const Progress& progress);
  Result<Json> rewind(Tick tick);
  /// If `script` is given, it says whether the new branch follows the script.
  Result<Json> confirm(std::optional<bool> script);
  Result<Json> cancel();
  Result<Json> command(const Node& request);

  /// What a page showed when its user acted.
  struct Seen {
    std::uint64_t revision = 0;
    Tick tick = 0;
  };
  /// A command with `fork`, or without a command a `confirm`. It is refused if the world is no
  /// longer as it was seen, or if the command would do nothing.
  Result<Json> act(const Node& request, Seen seen);

  /// These go to the branch that the last fork, or the last undo, has left.
  Result<Json> undo();
  Result<Json> redo();

 private:
  struct LeftBranch {
    Timeline::Impl::Branch branch;
    std::unique_ptr<BranchFile> file;
    Tick cursor = 0;
    std::uint64_t scene_epoch = 0;
  };
  using LeftBranches = std::vector<LeftBranch>;  ///< The next to go to is the last.

  /// Whose command it is. A program may send one that has no effect, unless that would fork.
  enum class Sender : std::uint8_t { Program, Page };

  [[nodiscard]] std::shared_lock<std::shared_mutex> lock_to_read() const;
  [[nodiscard]] std::unique_lock<std::shared_mutex> lock_to_write() const;

  /// Calls `use` with the world at that tick, under the read lock.
  template <class Use>
  std::invoke_result_t<Use, const Simulation&> with_tick(Tick tick, Use use) const;
  Result<> check_in_window(Tick tick) const;
  Result<> watch_on(Tick ticks);
  Result<> show_tick(Tick tick);
  Result<> fork(std::optional<bool> script);
  Result<Json> change_branch(LeftBranches& from, LeftBranches& to);
  Result<> post(const Node& request, Sender sender);
  [[nodiscard]] std::string_view script_state() const;
  Result<Message> read_message(const Node& request) const;
  [[nodiscard]] bool is_replaying() const {
    return timeline_->status().mode == HistoryMode::Previewing;
  }
  [[nodiscard]] Json status_json() const;
  [[nodiscard]] Json window_json() const;

  std::size_t id_;
  std::string file_;
  std::unique_ptr<Timeline::Impl> timeline_;
  std::unique_ptr<BranchFile> branch_;  // Reading it flushes it, so that takes the write lock.
  LeftBranches undoable_;
  LeftBranches redoable_;
  std::uint64_t scene_epoch_ = 0;  // When the last switch of preset was.
  float game_hz_ = 0;
  std::deque<float> tick_times_ms_;
  mutable std::mutex turnstile_;  // Without it, a stream of readers would starve the ticks.
  mutable std::shared_mutex mutex_;
  mutable std::mutex shown_mutex_;  // A capture builds an index of ids, so it is no pure read.
};

}  // namespace rwd::server
