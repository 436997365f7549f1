#include "system/files.h"

#ifndef _WIN32

#include <cerrno>
#include <charconv>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace rwd::system {
namespace {

std::int64_t despite_signals(auto call) {
  for (;;) {
    if (const std::int64_t count = call(); count >= 0 || errno != EINTR) return count;
  }
}

/// Without the lock, two writers would both report success for a file of mixed bytes. The name is
/// checked again because a writer that has just finished may have renamed the file that was opened
/// here.
bool keep_other_writers_out(int descriptor, const std::string& path) {
  struct stat opened{};
  struct stat named{};
  if (fstat(descriptor, &opened) == 0 && !S_ISREG(opened.st_mode)) return true;
  return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         stat(path.c_str(), &named) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

std::filesystem::path to_path(const std::string& text) { return text; }
std::string to_text(const std::filesystem::path& path) { return path.string(); }

int open_file(const std::string& path, Access access) {
  if (access != Access::WriteAlone)
    return open(path.c_str(),
                O_CLOEXEC | (access == Access::Read ? O_RDONLY : O_WRONLY | O_APPEND));
  const int descriptor = open(path.c_str(), O_CLOEXEC | O_WRONLY | O_CREAT, 0666);
  if (descriptor < 0 || keep_other_writers_out(descriptor, path)) return descriptor;
  close(descriptor);
  errno = EBUSY;
  return -1;
}

void close_file(int descriptor) { close(descriptor); }

std::uint64_t size_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

std::int64_t read_some(int descriptor, std::span<std::byte> buffer) {
  return despite_signals([&] { return read(descriptor, buffer.data(), buffer.size()); });
}

std::int64_t read_some_at(int descriptor, std::uint64_t offset, std::span<std::byte> buffer) {
  return despite_signals(
      [&] { return pread(descriptor, buffer.data(), buffer.size(), static_cast<off_t>(offset)); });
}

std::int64_t write_some(int descriptor, std::span<const std::byte> bytes) {
  return despite_signals([&] { return write(descriptor, bytes.data(), bytes.size()); });
}

bool make_empty(int descriptor) { return ftruncate(descriptor, 0) == 0; }

bool sync_to_disk(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }

// Android refuses to ask for the effective user.
bool may_write(const std::string& path) { return ::access(path.c_str(), W_OK) == 0; }

std::uint64_t largest_file_bytes() {
  rlimit most{};
  return getrlimit(RLIMIT_FSIZE, &most) == 0 ? most.rlim_cur : UINT64_MAX;
}

bool stands_for_open_file(const std::filesystem::path& link) {
  std::error_code ignored;
  return canonical(link.parent_path(), ignored).string().starts_with("/proc/");
}

std::optional<int> share_descriptor(const std::filesystem::path& link) {
  std::error_code ignored;
  if (!equivalent(link.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
  const std::string name = link.filename().string();
  const char* const end = name.data() + name.size();
  int descriptor = -1;
  const bool is_number = std::from_chars(name.data(), end, descriptor).ptr == end;
  return fcntl(is_number ? descriptor : -1, F_DUPFD_CLOEXEC, 0);
}

}  // namespace rwd::system

#endif
