#pragma once

#include <functional>
#include <string>

#include "box2d2/state/digest.h"
#include "box2d2/state/state_delta.h"
#include "file/framing.h"
#include "file/output_file.h"
#include "file/stored_state.h"
#include "schema/recording.h"

namespace rwd {

inline constexpr Tick default_keyframe_interval = 50;

/// Whether a file is for the user, or only for a check that removes it again.
enum class Lifetime : bool { Lasting, Temporary };

/// Fills in what a header says of the first tick.
void describe_first_tick(const Keyframe& first, Header& header);

/// Gives `take` the state and the notes of a tick, for as long as that call lasts.
using TakeState = std::function<Result<>(StoredState state, const Notes& notes)>;
using ShowState = std::function<Result<>(const TakeState& take)>;

/// For a state that is at hand as a keyframe.
Result<> show_keyframe(const Keyframe& keyframe, const TakeState& take);

/// Streams a recording to `PATH.partial`, which becomes `PATH` on `finish`.
class Writer {
 public:
  /// Fills in the header's first tick, digest and census from `first`.
  [[nodiscard]] static Result<Writer> create(const std::string& path, Header header,
                                             const Keyframe& first);
  [[nodiscard]] static Result<Writer> create(OutputFile file, Header header, const Keyframe& first);

  /// Adds the step from the last tick to the next. Its commands must have no flaw. If the new tick
  /// gets a keyframe, `show` is asked for its state.
  Result<> append(const Input& input, const StepResult& result, const ShowState& show);

  /// Which ticks get a keyframe. At first, those that the header's interval gives.
  std::function<bool(Tick)> wants_keyframe;

  /// Makes `next` the tick that the next `append` adds, which must come after the first tick. Those
  /// that the file has from there on are then taken back.
  void jump_to(Tick next) { next_tick_ = next; }

  /// Takes back the ticks after this one, which has that census.
  Result<> end_at(Tick tick, Census census);

  /// For a tick that was appended as unconfirmed. They must come in order.
  Result<> confirm(Tick tick);

  /// Stores a step from the last tick before it is made, and flushes. It counts until another tick
  /// or step follows, or until it is dropped.
  Result<> begin_step(const Input& input);
  void drop_begun_step() { index_.unfinished_step = 0; }

  /// Hands all ticks so far to the operating system, so that they outlive this process.
  Result<> flush();

  void close_between_writes() { file_.close_between_writes(); }

  /// The signal that ended the recorded program, for the index.
  void note_signal(int signal) { index_.signal = signal; }

  /// Closes the file and gives it its name. `stopped` is for a run that ended early.
  Result<> finish(std::string_view stopped = {});

  /// The same, but under a name of its own beside that, which it returns.
  Result<std::string> finish_aside();

  /// Closes the file under its partial name, and returns `cause`. That gets a note of what was
  /// kept, unless the file will not outlast the caller.
  [[nodiscard]] Error abandon(Error cause, Lifetime lifetime = Lifetime::Lasting);

  /// Removes the partial file.
  void discard() const { file_.discard(); }

  /// Whether `finish` or `abandon` has written the end of the file.
  [[nodiscard]] bool is_closed() const { return closed_; }

  [[nodiscard]] Tick first_tick() const { return index_.keyframes.front().tick; }
  [[nodiscard]] Tick last_tick() const { return block_.first_tick + std::ssize(block_.digests); }
  [[nodiscard]] Tick last_flushed_tick() const { return block_.first_tick; }
  [[nodiscard]] OutputFile& file() { return file_; }
  [[nodiscard]] const OutputFile& file() const { return file_; }
  [[nodiscard]] std::uint64_t bytes() const { return offset_; }

  /// Complete after `flush`.
  [[nodiscard]] const Index& index() const { return index_; }

 private:
  Writer(OutputFile file, const Header& header);

  Result<> begin(const Header& header, const Keyframe& first);
  Result<> add_keyframe(StoredState state, const Notes& notes);
  Result<> begin_block_after(Tick tick);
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
  bool stores_poses_;
  std::uint32_t polygon_vertices_;
  Tick next_tick_;
  Index index_;
  TickBlock block_;
  std::size_t block_bytes_ = 0;
  Base base_;
  // These are kept for their memory.
  StateDelta changes_;
  PoseBlock poses_;
  Buffer chunk_;
  std::uint64_t offset_ = 0;
  bool write_failed_ = false;
  bool closed_ = false;
};

/// Turns the failure of one of the reader's checks into a refusal to record `tick`. Otherwise
/// `record` would pass for a file that its own reader calls damaged.
Result<> refuse_unreadable(Tick tick, const Result<>& checked);

}  // namespace rwd
