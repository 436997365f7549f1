#include "file/file.h"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/fail.h"
#include "system/files.h"

namespace rwd {

Error io_error(std::string_view path, std::string_view action, int code) {
  return fail(Reason::Io, "{}: cannot {}: {}", path, action, std::generic_category().message(code));
}

Result<File> File::open(const std::string& path) {
  std::error_code ignored;
  if (is_directory(system::to_path(path), ignored)) return io_error(path, "open", EISDIR);
  const int descriptor = system::open_file(path, system::Access::Read);
  if (descriptor < 0) return io_error(path, "open");
  return File(descriptor, path);
}

Result<File> File::lock(const std::string& path) {
  const int descriptor = system::open_file(path, system::Access::WriteAlone);
  if (descriptor >= 0) return File(descriptor, path);
  if (errno != EBUSY) return io_error(path, "write");
  return fail(Reason::Io,
              "{}: another process is writing it, or another recorder. Choose another output.",
              path);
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
  if (descriptor_ >= 0) system::close_file(descriptor_);
}

std::uint64_t File::size() const { return system::size_of(descriptor_); }

Result<std::size_t> File::read(std::span<std::byte> buffer) {
  const std::int64_t count = system::read_some(descriptor_, buffer);
  if (count < 0) return io_error(path_, "read");
  return static_cast<std::size_t>(count);
}

Result<> File::read_at(std::uint64_t offset, std::span<std::byte> buffer) const {
  while (!buffer.empty()) {
    const std::int64_t count = system::read_some_at(descriptor_, offset, buffer);
    if (count <= 0) return io_error(path_, "read", count == 0 ? ENODATA : errno);
    offset += static_cast<std::uint64_t>(count);
    buffer = buffer.subspan(static_cast<std::size_t>(count));
  }
  return {};
}

Result<Buffer> File::read_all() const {
  Buffer bytes(static_cast<std::size_t>(size()));
  RWD_TRY(read_at(0, bytes));
  return bytes;
}

Result<> File::write(Bytes bytes) {
  while (!bytes.empty()) {
    const std::int64_t count = system::write_some(descriptor_, bytes);
    if (count < 0) return io_error(path_, "write");
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return {};
}

Result<> File::truncate() {
  if (size() > 0 && !system::make_empty(descriptor_)) return io_error(path_, "write");
  return {};
}

}  // namespace rwd
