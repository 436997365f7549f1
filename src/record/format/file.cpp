#include "record/format/file.h"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "snapshot/base/fail.h"

namespace rwd {
Error io_error(std::string_view path, std::string_view action, int code) {
  return fail(Reason::Io, "{}: cannot {}: {}", path, action, std::generic_category().message(code));
}

Result<File> File::open(const std::string& path) {
  File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  if (file.descriptor_ < 0) return io_error(path, "open");
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return io_error(path, "open", EISDIR);
  return file;
}

Result<File> File::lock(const std::string& path) {
  File file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666), path);
  struct stat opened{};
  if (file.descriptor_ < 0 || fstat(file.descriptor_, &opened) != 0) return io_error(path, "write");
  if (!S_ISREG(opened.st_mode)) return file;
  // Without the lock, two writers would both report success for a file of mixed bytes. The name is
  // checked again because a writer that has just finished may have renamed the file that was opened
  // here.
  struct stat named{};
  if ((flock(file.descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
      stat(path.c_str(), &named) != 0 || named.st_ino != opened.st_ino) {
    return fail(Reason::Io, "{}: another process is writing it. Choose another output.", path);
  }
  return file;
}

Result<File> File::create(const std::string& path) {
  RWD_LET(file, lock(path));
  RWD_TRY(file.truncate());
  return std::move(file);
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

Result<std::size_t> File::read(std::span<std::byte> buffer) {
  const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor_, buffer.data(), buffer.size()));
  if (count < 0) return io_error(path_, "read");
  return static_cast<std::size_t>(count);
}

Result<> File::read_at(std::uint64_t offset, std::span<std::byte> buffer) const {
  while (!buffer.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(offset)));
    if (count <= 0) return io_error(path_, "read", count == 0 ? ENODATA : errno);
    offset += static_cast<std::uint64_t>(count);
    buffer = buffer.subspan(static_cast<std::size_t>(count));
  }
  return {};
}

Result<Buffer> File::read_all() const {
  Buffer bytes(size());
  RWD_TRY(read_at(0, bytes));
  return bytes;
}

Result<> File::write(Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor_, bytes.data(), bytes.size()));
    if (count < 0) return io_error(path_, "write");
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return {};
}

Result<> File::truncate() {
  if (size() > 0 && ftruncate(descriptor_, 0) != 0) return io_error(path_, "write");
  return {};
}

}  // namespace rwd
