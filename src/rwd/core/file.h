#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "rwd/core/hash.h"
#include "rwd/core/result.h"

namespace rwd {

/// An open file. It has no buffer, so a forked child cannot write anything twice, and every error
/// names the path.
class File {
 public:
  [[nodiscard]] static Result<File> open(const std::string& path);
  [[nodiscard]] static Result<File> create(const std::string& path);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const;

  /// Reads on from the last read, so it works on a pipe. Returns 0 at the end.
  Result<std::size_t> read(std::span<std::byte> buffer);

  /// Fills `buffer` from `offset`. Safe on several threads at once.
  Result<> read_at(std::uint64_t offset, std::span<std::byte> buffer) const;

  Result<> write(Bytes bytes);

 private:
  File(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}

  int descriptor_;
  std::string path_;
};

/// A file that is written as `PATH.partial` and takes its name only when complete, so a failure
/// never harms what was at `PATH`. A device or a pipe is written directly.
class OutputFile {
 public:
  [[nodiscard]] static Result<OutputFile> create(const std::string& path);

  Result<> write(Bytes bytes) { return file_.write(bytes); }
  Result<> write(std::string_view text) { return write(std::as_bytes(std::span(text))); }
  Result<> commit();
  void discard();

  /// Where the bytes are until `commit`.
  [[nodiscard]] const std::string& partial_path() const { return file_.path(); }

 private:
  OutputFile(File file, std::string path) : file_(std::move(file)), path_(std::move(path)) {}

  File file_;
  std::string path_;
};

/// A whole text file as UTF-8, without its byte order mark. UTF-16 with a mark is converted.
[[nodiscard]] Result<std::string> read_text(const std::string& path);

Result<> write_text(const std::string& path, std::string_view text);

}  // namespace rwd
