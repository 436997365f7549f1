#pragma once

#include <cerrno>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "rwd/core/hash.h"
#include "rwd/core/result.h"

namespace rwd {

/// An open file. It has no buffer, so a forked child cannot write anything twice, and every error
/// names the path.
class File {
 public:
  [[nodiscard]] static Result<File> open(const std::string& path);
  [[nodiscard]] static Result<File> create(const std::string& path);

  /// A file with no name that lives in memory, for handing bytes to another process.
  [[nodiscard]] static Result<File> in_memory();

  /// Takes over an open descriptor. `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), path_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Reads on from the last read, so it works on a pipe. Returns 0 at the end.
  Result<std::size_t> read(std::span<std::byte> buffer);

  /// Fills `buffer` from `offset`. Safe on several threads at once.
  Result<> read_at(std::uint64_t offset, std::span<std::byte> buffer) const;

  /// The whole of a regular file.
  [[nodiscard]] Result<Buffer> read_all() const;

  Result<> write(Bytes bytes);

 private:
  int descriptor_;
  std::string path_;
};

/// A file that is written as `PATH.partial` and takes its name only when complete, so a failure
/// never harms what was at `PATH`. A device or a pipe is written directly.
class OutputFile {
 public:
  /// If `PATH.partial` is the file at `input`, the suffix is doubled to spare it.
  [[nodiscard]] static Result<OutputFile> create(const std::string& path,
                                                 const std::string& input = {});

  /// From now on it holds no descriptor, and opens the file anew for each write.
  void close_between_writes() { file_ = File(-1, partial_path()); }

  Result<> write(Bytes bytes);
  Result<> write(std::string_view text) { return write(std::as_bytes(std::span(text))); }

  /// An older file is replaced only once the disk has the new one.
  Result<> commit();
  void discard();

  /// Where the bytes are until `commit`.
  [[nodiscard]] const std::string& partial_path() const { return file_.path(); }

 private:
  OutputFile(File file, std::string path) : file_(std::move(file)), path_(std::move(path)) {}

  [[nodiscard]] File reopen() const;

  File file_;
  std::string path_;
};

/// A new folder for temporary files, removed with all that is in it.
class TemporaryFolder {
 public:
  /// Its path is `prefix` and a few random letters. With no prefix it is under TMPDIR.
  [[nodiscard]] static Result<TemporaryFolder> create(const std::string& prefix = {});

  TemporaryFolder(TemporaryFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  explicit TemporaryFolder(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

/// An `io` error from `errno`, such as "PATH: cannot ACTION: Permission denied".
[[nodiscard]] Error io_error(std::string_view path, std::string_view action, int code = errno);

/// Whether it ends in `.rwd` or `.rwd.partial`, in any case.
[[nodiscard]] bool has_recording_name(std::string_view path);

/// A whole text file as UTF-8, without its byte order mark. UTF-16 with a mark is converted.
[[nodiscard]] Result<std::string> read_text(const std::string& path);

Result<> write_text(const std::string& path, std::string_view text);

}  // namespace rwd
