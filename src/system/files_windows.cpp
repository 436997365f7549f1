#include "system/files.h"

#ifdef _WIN32

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <io.h>

#include "system/windows_api.h"

namespace rwd::system {
namespace {

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

unsigned at_most_a_gibibyte(std::size_t size) {
  return static_cast<unsigned>(std::min<std::size_t>(size, 1U << 30U));
}

int fail_with_last_error() {
  const DWORD code = GetLastError();
  const std::error_condition known =
      std::system_category().default_error_condition(static_cast<int>(code));
  errno = code == ERROR_SHARING_VIOLATION               ? EBUSY
          : known.category() == std::generic_category() ? known.value()
                                                        : EIO;
  return -1;
}

}  // namespace

// The standard library's own conversions would throw on text that is not UTF-8.
std::filesystem::path to_path(const std::string& text) {
  std::wstring wide(text.size(), 0);
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_text(const std::filesystem::path& path) {
  const auto size = static_cast<int>(path.native().size());
  std::string text(3 * path.native().size(), 0);
  text.resize(
      WideCharToMultiByte(CP_UTF8, 0, path.c_str(), size, text.data(), 3 * size, nullptr, nullptr));
  return text;
}

int open_file(const std::string& path, Access access) {
  const bool alone = access == Access::WriteAlone;
  HANDLE handle =
      CreateFileW(to_path(path).c_str(), access == Access::Read ? GENERIC_READ : GENERIC_WRITE,
                  FILE_SHARE_READ | FILE_SHARE_DELETE | (alone ? 0 : FILE_SHARE_WRITE), nullptr,
                  alone ? OPEN_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return fail_with_last_error();
  const int descriptor =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(handle),
                      _O_BINARY | _O_NOINHERIT | (access == Access::Append ? _O_APPEND : 0));
  if (descriptor < 0) CloseHandle(handle);
  return descriptor;
}

void close_file(int descriptor) { _close(descriptor); }

std::uint64_t size_of(int descriptor) {
  LARGE_INTEGER size{};
  return descriptor >= 0 && GetFileSizeEx(handle_of(descriptor), &size) != 0 ? size.QuadPart : 0;
}

std::int64_t read_some(int descriptor, std::span<std::byte> buffer) {
  return _read(descriptor, buffer.data(), at_most_a_gibibyte(buffer.size()));
}

std::int64_t read_some_at(int descriptor, std::uint64_t offset, std::span<std::byte> buffer) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  DWORD count = 0;
  if (ReadFile(handle_of(descriptor), buffer.data(), at_most_a_gibibyte(buffer.size()), &count,
               &place) == 0 &&
      GetLastError() != ERROR_HANDLE_EOF)
    return fail_with_last_error();
  return count;
}

std::int64_t write_some(int descriptor, std::span<const std::byte> bytes) {
  return _write(descriptor, bytes.data(), at_most_a_gibibyte(bytes.size()));
}

bool make_empty(int descriptor) { return _chsize(descriptor, 0) == 0; }

bool sync_to_disk(int descriptor) { return descriptor >= 0 && _commit(descriptor) == 0; }

bool may_write(const std::string& path) {
  constexpr int for_writing = 2;
  return _waccess(to_path(path).c_str(), for_writing) == 0;
}

std::uint64_t largest_file_bytes() { return UINT64_MAX; }

bool stands_for_open_file(const std::filesystem::path& /*link*/) { return false; }

std::optional<int> share_descriptor(const std::filesystem::path& /*link*/) { return std::nullopt; }

}  // namespace rwd::system

#endif
