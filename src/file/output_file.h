#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "file/file.h"

namespace rwd {

/// A file that is written as `PATH.partial` and takes its name only when complete, so a failure
/// never harms what was at `PATH`. A device or a pipe is written directly.
class OutputFile {
 public:
  /// Keeps other writers out from now on. An older `PATH.partial` lasts until the first write. If
  /// it is the file at `input`, the suffix is doubled to spare it.
  [[nodiscard]] static Result<OutputFile> create(const std::string& path,
                                                 const std::string& input = {});

  /// The name that `create` would write to.
  [[nodiscard]] static std::string partial_path_of(const std::string& path);

  /// From now on it holds no descriptor, and opens the file anew for each write.
  void close_between_writes() { file_ = File(-1, partial_path()); }

  /// Before the first write: keeps an older `PATH.partial`, which a crash may have left, as
  /// `PATH.partial.1`. That one becomes `.2`, and so on. Of five the oldest is dropped, or the next
  /// if that is the largest.
  Result<> set_older_bytes_aside();

  Result<> write(Bytes bytes);
  Result<> write(std::string_view text) { return write(std::as_bytes(std::span(text))); }

  /// An older file is replaced only once the disk has the new one.
  Result<> commit();

  /// In place of `commit`: gives `run.rwd` the first free name like `run.earlier-1.rwd`, and
  /// returns that.
  Result<std::string> commit_aside();

  /// `PATH.partial.next`, which is to take this one's place.
  [[nodiscard]] Result<OutputFile> create_successor() const;
  void remove_old_successor() const;  ///< One that a crash has left.

  /// In one moment, so that a crash leaves one of the two whole. False, with both still of use, if
  /// the system refuses, as Windows does while the older one is being read.
  [[nodiscard]] bool take_place_of(OutputFile& older);

  /// What has been written so far. Fails for a device or a pipe.
  [[nodiscard]] Result<File> open_to_read() const;

  /// Removes the partial file, unless it is still an older one.
  void discard() const;

  /// Where the bytes are until `commit`.
  [[nodiscard]] const std::string& partial_path() const { return file_.path(); }

  /// A device or a pipe.
  [[nodiscard]] bool is_direct() const { return partial_path() == path_; }

 private:
  OutputFile(File file, std::string path) : file_(std::move(file)), path_(std::move(path)) {}

  [[nodiscard]] File reopen() const;
  Result<> drop_older_bytes();

  File file_;
  std::string path_;
  std::uint64_t size_ = 0;
  bool holds_older_bytes_ = false;
};

Result<> write_text(const std::string& path, std::string_view text);

}  // namespace rwd
