#pragma once

// What <filesystem> and <fstream> cannot do with a file. A call that fails returns false or -1, and
// sets errno.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace rwd::system {

/// Rewind's paths are UTF-8, also on Windows.
[[nodiscard]] std::filesystem::path to_path(const std::string& text);
[[nodiscard]] std::string to_text(const std::filesystem::path& path);

enum class Access : std::uint8_t {
  Read,
  Append,
  /// Creates the file if need be, and keeps its content. Fails with EBUSY if another has it open
  /// this way.
  WriteAlone,
};

/// A descriptor that child processes do not inherit. The file can be renamed while it is open.
[[nodiscard]] int open_file(const std::string& path, Access access);
void close_file(int descriptor);

/// 0 for a pipe or a device.
[[nodiscard]] std::uint64_t size_of(int descriptor);

/// Each returns how many bytes it has moved.
[[nodiscard]] std::int64_t read_some(int descriptor, std::span<std::byte> buffer);
[[nodiscard]] std::int64_t read_some_at(int descriptor, std::uint64_t offset,
                                        std::span<std::byte> buffer);
[[nodiscard]] std::int64_t write_some(int descriptor, std::span<const std::byte> bytes);

[[nodiscard]] bool make_empty(int descriptor);

/// Waits until the disk has what was written, if the file system can tell.
[[nodiscard]] bool sync_to_disk(int descriptor);

/// Fails with ENOENT if there is no such file.
[[nodiscard]] bool may_write(const std::string& path);

/// The size past which a write would end the process.
[[nodiscard]] std::uint64_t largest_file_bytes();

/// Whether the path is a link that stands for an open file, as /dev/stdout's target does.
[[nodiscard]] bool stands_for_open_file(const std::filesystem::path& link);

/// If such a link stands for a descriptor of this process: a copy of that, or -1.
[[nodiscard]] std::optional<int> share_descriptor(const std::filesystem::path& link);

}  // namespace rwd::system
