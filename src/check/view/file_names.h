#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "system/files.h"

namespace rwd {

/// What a page calls a file: by its name, or by its path if it is a pipe or another of `paths` has
/// that name too.
[[nodiscard]] inline std::string file_name_among(const std::string& path,
                                                 std::span<const std::string> paths) {
  const auto name_of = [](const std::string& file) {
    return system::to_text(system::to_path(file).filename());
  };
  return path.starts_with("/dev/") || std::ranges::count(paths, name_of(path), name_of) > 1
             ? path
             : name_of(path);
}

}  // namespace rwd
