#pragma once

#include <cerrno>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/hash.h"
#include "rwd/result.h"

namespace rwd {

/// An open file. It has no buffer, so a forked child cannot write anything twice, and every error
/// names the path.
class File {
 public:
  [[nodiscard]] static Result<File> open(const std::string& path);

  /// Opens for writing, and keeps other writers out until it is closed. What the file holds stays
  /// until `truncate`.
  [[nodiscard]] static Result<File> lock(const std::string& path);

  /// Locks and truncates.
  [[nodiscard]] static Result<File> create(const std::string& path);

  /// Takes over an open descriptor. `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), path_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] const std::string& path() const { return path_; }
  void rename_in_messages(std::string name) { path_ = std::move(name); }
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// Reads on from the last read, so it works on a pipe. Returns 0 at the end.
  Result<std::size_t> read(std::span<std::byte> buffer);

  /// Fills `buffer` from `offset`. Safe on several threads at once.
  Result<> read_at(std::uint64_t offset, std::span<std::byte> buffer) const;

  /// The whole of a regular file.
  [[nodiscard]] Result<Buffer> read_all() const;

  Result<> write(Bytes bytes);

  /// Empties a regular file, and leaves a device or a pipe alone.
  Result<> truncate();

 private:
  int descriptor_;
  std::string path_;
};

/// An `io` error from `errno`, such as "PATH: cannot ACTION: Permission denied".
[[nodiscard]] Error io_error(std::string_view path, std::string_view action, int code = errno);

}  // namespace rwd
