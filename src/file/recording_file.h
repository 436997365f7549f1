#pragma once

#include <optional>
#include <string>

#include "file/step_result.h"
#include "file/writer.h"

namespace rwd {

/// The file of a game that is being recorded. The calls are a `Writer`'s.
///
/// With `keep_ticks`, each tick also goes to a successor that began later. Once that has enough, it
/// takes the file's place. So `PATH.partial` is an ordinary recording at every moment. It is copied
/// only when nearly all of it is ticks that were taken back.
class RecordingFile {
 public:
  RecordingFile(std::string path, Tick keep_ticks, bool keep_open)
      : path_(std::move(path)), keep_ticks_(keep_ticks), keep_open_(keep_open) {}

  /// `begin` does this if it has not been done.
  Result<> create();

  Result<> begin(Header header, const Keyframe& first);
  Result<> append(Tick made, const Input& input, const StepResult& result, const ShowState& show);
  Result<> end_at(Tick tick, Census census);
  Result<> confirm(Tick tick);
  Result<> begin_step(const Input& input) { return writer_->begin_step(input); }
  Result<> flush() { return writer_->flush(); }

  /// A closed copy of the ticks so far.
  Result<> save(const std::string& path);

  // After each of these, `begin` can start a new one.
  Result<> finish();
  Result<> finish_aside();
  [[nodiscard]] Error abandon(Error cause, Lifetime lifetime);
  void discard();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool has_begun() const { return writer_.has_value(); }

  /// Once it has been created: false for a device or a pipe.
  [[nodiscard]] bool can_go_back() const {
    return !(writer_ ? writer_->file() : *file_).is_direct();
  }

  /// Once it has begun.
  [[nodiscard]] const Writer& writer() const { return *writer_; }

 private:
  Result<> for_each_writer(auto call);
  void go_back_to(Tick tick);
  Result<> drop_old_ticks(const ShowState& show);
  Result<> begin_successor(StoredState state, const Notes& notes);
  Result<> copy_into_successor();
  void pass_on();
  void drop_successor();
  void drop_begun_step();
  void close();

  std::string path_;
  Tick keep_ticks_;
  bool keep_open_;
  Header header_;
  std::optional<OutputFile> file_;  // Until the writer takes it.
  std::optional<Writer> writer_;
  std::optional<Writer> successor_;
  Tick confirmed_ = 0;     // The last tick that is not a guess.
  Tick appended_ = 0;      // To the writer, with those that were taken back.
  std::string set_aside_;  // By the last `finish_aside`.
};

}  // namespace rwd
