#pragma once

#include <string>

#include "file/framing.h"
#include "file/output_file.h"
#include "schema/recording.h"
#include "box2d2/state/digest.h"
#include "box2d2/state/state_delta.h"

namespace rwd {

inline constexpr Tick default_keyframe_interval = 50;

/// Streams a recording to `PATH.partial`, which becomes `PATH` on `finish`.
class Writer {
 public:
  /// Fills in the header's first tick, digest and census from `first`.
  [[nodiscard]] static Result<Writer> create(const std::string& path, Header header,
                                             const Keyframe& first);
  [[nodiscard]] static Result<Writer> create(OutputFile file, Header header, const Keyframe& first);

  /// Adds the step from the last tick to the next. Its commands must have no flaw.
  Result<> append(const Input& input, const StepResult& result);

  /// Makes `next` the tick that the next `append` adds, which must come after the first tick. Those
  /// that the file has from there on are then taken back.
  void jump_to(Tick next) { next_tick_ = next; }

  /// Whether the header's interval asks for a keyframe at this tick.
  [[nodiscard]] bool keyframe_due(Tick tick) const;

  /// The keyframe must be of the last tick.
  Result<> add_keyframe(const Keyframe& keyframe);
  Result<> add_keyframe(const State& state, const Notes& notes);

  /// Hands all ticks so far to the operating system, so that they outlive this process.
  Result<> flush();

  void close_between_writes() { file_.close_between_writes(); }

  /// The signal that ended the recorded program, for the index.
  void note_signal(int signal) { index_.signal = signal; }

  /// Closes the file and gives it its name. `stopped` is for a run that ended early.
  Result<> finish(std::string_view stopped = {});

  /// The same, but under a name of its own beside that, which leaves the path free for another.
  Result<> finish_aside();

  /// Closes the file under its partial name, and returns `cause` with a note of what was kept.
  [[nodiscard]] Error abandon(Error cause);

  /// Removes the partial file.
  void discard() { file_.discard(); }

  /// Whether `finish` or `abandon` has written the end of the file.
  [[nodiscard]] bool is_closed() const { return closed_; }

  [[nodiscard]] Tick first_tick() const { return index_.keyframes.front().tick; }
  [[nodiscard]] Tick last_tick() const { return block_.first_tick + std::ssize(block_.digests); }
  [[nodiscard]] std::uint64_t bytes() const { return offset_; }

  /// Complete after `flush`.
  [[nodiscard]] const Index& index() const { return index_; }

 private:
  Writer(OutputFile file, const Header& header);

  Result<> begin(const Header& header, const Keyframe& first);
  Result<> write(Bytes bytes);
  template <class Table>
  Result<> write_chunk(ChunkKind kind, const Table& table);
  Result<> close(std::string_view stopped);

  /// The last whole keyframe, with its size in the file and that of the changes since.
  struct Base {
    Keyframe keyframe;
    std::uint64_t own_bytes = 0;
    std::uint64_t changes_bytes = 0;
    bool is_worn_out = true;
  };

  OutputFile file_;
  Tick keyframe_interval_;
  Tick next_tick_;
  Index index_;
  TickBlock block_;
  std::size_t block_bytes_ = 0;
  Base base_;
  StateDelta changes_;  // Kept for its memory.
  Buffer chunk_;
  std::uint64_t offset_ = 0;
  bool write_failed_ = false;
  bool closed_ = false;
};

/// Turns the failure of one of the reader's checks into a refusal to record `tick`. Otherwise
/// `record` would pass for a file that its own reader calls damaged.
Result<> refuse_unreadable(Tick tick, const Result<>& checked);

/// Takes back what `abandon` added, for a partial file that will not be kept.
[[nodiscard]] Error without_partial(Error error);

}  // namespace rwd
